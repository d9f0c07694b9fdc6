"""Built sites for any test. GLASS_PAGES=k-means,primer builds only those pages of the course."""

import os

import pytest
from filelock import FileLock

from tests.courses import REAL_COURSE, make_course, real_files


@pytest.fixture(scope="session")
def build_course(tmp_path_factory):
    """Return a function from {name below docs/: text or bytes} to the folder of a built site."""
    from glassbook.site import build_site

    def build(files):
        folder = tmp_path_factory.mktemp("course")
        build_site(make_course(folder, files), folder / "site")
        return folder / "site"

    return build


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory, build_course, worker_id):
    """Return the folder of the real course's site, built once for all workers. Do not change it."""
    from glassbook.site import build_site

    if pages := os.environ.get("GLASS_PAGES"):
        return build_course(real_files("your-work", *pages.split(",")))
    own = tmp_path_factory.getbasetemp()
    site = (own if worker_id == "master" else own.parent) / "site"
    with FileLock(site.with_suffix(".lock")):
        if not site.exists():
            build_site(REAL_COURSE, site)
    return site
