"""How long an author waits: a build with nothing baked yet, and the preview after one edit."""

import shutil
import time

from glassbook import assets
from glassbook.course import Course
from glassbook.editing import WorkingSite
from glassbook.site import build_site
from tests.benchmarks.bench import table


def seconds(work):
    began = time.monotonic()
    work()
    return f"{time.monotonic() - began:.2f}"


def report(bench):
    folder = bench.folder / "author"
    shutil.copytree(bench.course.docs_dir, folder / "docs")
    shutil.copy(bench.course.config_file, folder)
    course, lesson = Course(folder, folder / ".glass"), folder / "docs" / "lessons" / "k-means.md"

    preview = WorkingSite(course, folder / "preview")

    def build():
        return seconds(lambda: build_site(course, folder / "site"))

    def edit(old, new):
        text = lesson.read_text(encoding="utf-8")
        assert old in text
        lesson.write_text(text.replace(old, new, 1), encoding="utf-8")
        return seconds(preview.update)

    assets.build()
    table(
        ["Build", "Seconds"],
        [
            ("The runtime and scripts, with nothing changed", seconds(assets.build)),
            ("The whole site, baking every example", build()),
            ("The whole site, with every example baked", build()),
            ("Starting the preview", seconds(preview.update)),
            ("The preview, after an edit to prose", edit("\n## ", "\nA new sentence.\n\n## ")),
            ("The preview, after an edit to an example", edit("\nplot.", "\nprint(1)\nplot.")),
        ],
    )
