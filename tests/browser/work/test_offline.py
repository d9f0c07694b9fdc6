"""The offline copy runs with the server gone, and is always one whole build."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from glassbook.offline import write_offline_files
from tests.browser.example import PATIENCE, Example
from tests.browser.work.course import LESSON, SAMPLES, go, pack, press, shared

KEEP = "Keep the course on this device"
WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).length"


@pytest.fixture
def page(new_page):
    """In a profile of its own: Chromium can hang when told to erase a running service worker."""
    return new_page()


@pytest.fixture
def server(serve, course_dir):
    return serve(course_dir)


@pytest.fixture
def next_build(course_dir, tmp_path):
    """The same site, with a change to two pages and to a data file."""
    site = shutil.copytree(course_dir, tmp_path / "site")
    for name in ("shapes", "sums"):
        path = site / "lessons" / name / "index.html"
        path.write_bytes(path.read_bytes().replace(b"</h1>", b" anew</h1>"))
    (site / "data" / "unit.txt").write_text("km")
    write_offline_files(site)
    return site


def keep(page, server):
    page.goto(server.url + "your-work/")
    press(page, KEEP)
    expect(page.get_by_text("The whole course is on this device")).to_be_visible(timeout=PATIENCE)


def cut_off(page, server):
    server.faults["*"] = "dropped"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def seen(page):
    """Return whether the page is of the next build, and what it gets for the data file."""
    unit = page.evaluate("async () => (await fetch('../../data/unit.txt')).text()")
    return "anew" in page.locator("h1").inner_text(), unit


def wait_for_copy(page, site):
    """Wait until the page's browser holds this build whole."""
    build = json.loads((site / "offline.json").read_bytes())["build"]
    whole = "async () => (await caches.match(new URL('../../whole', location.href))).text()"
    for _ in range(PATIENCE // 100):
        if page.evaluate(whole) == build:
            return
        page.wait_for_timeout(100)
    pytest.fail("The new build was never fetched whole.")


def test_lessons_lazy_packs_and_links_run_with_the_server_gone(page, server):
    page.goto(server.url + "your-work/")
    expect(page.get_by_text("not on this device yet")).to_be_visible()
    assert page.evaluate(WORKERS) == 0
    keep(page, server)
    cut_off(page, server)
    page.goto(server.url + LESSON)
    assert "volume 27 cm" in Example(page, "cube").run()
    go(page, "Sums")
    assert "<a />" in Example(page).run("import xml.etree.ElementTree as E\nE.dump(E.Element('a'))")
    page.goto(f"{server.url}link/#{pack(shared('print(6 * 7)'))}")
    assert "42" in Example(page).run()


def test_a_new_deploy_is_taken_whole_or_not_at_all(page, server, next_build):
    keep(page, server)
    old_tab = page.context.new_page()
    old_tab.goto(server.url + LESSON)
    server.deploy(next_build)
    server.faults["lessons/sums/index.html"] = "corrupt"
    page.goto(server.url + LESSON)
    assert seen(page) == (True, "km")
    cut_off(page, server)
    page.reload()
    assert seen(page) == (False, "cm")

    server.faults.clear()
    server.log.clear()
    page.reload()
    wait_for_copy(page, next_build)
    assert not server.requests("*.wasm")
    cut_off(page, server)
    page.goto(server.url + "lessons/sums/")
    assert seen(page) == (True, "km")
    go(old_tab, "Sums")
    assert seen(old_tab) == (False, "cm")


def test_a_failed_download_says_why_and_removing_spares_other_caches(page, server):
    page.goto(server.url + "your-work/")
    page.evaluate("caches.open('glassml:/another-course/:offline:notes')")
    for fault, cause in [("missing", "404 for data/unit.txt"), ("short", "unit.txt came damaged")]:
        server.faults["data/unit.txt"] = fault
        press(page, KEEP)
        expect(page.locator("offline-copy")).to_contain_text(cause, timeout=PATIENCE)
        assert page.evaluate(WORKERS) == 0
    server.faults.clear()
    keep(page, server)
    press(page, "Remove the copy")
    expect(page.get_by_text("not on this device yet")).to_be_visible()
    assert page.evaluate(WORKERS) == 0
    assert page.evaluate("caches.keys()") == ["glassml:/another-course/:offline:notes"]


def test_the_list_of_files_is_still_as_version_1_wrote_it(tmp_path):
    """Service workers that readers already have must be able to read a later deploy's list."""
    for name in ("assets/service-worker.js", "index.html", "data/é (1)#.csv", ".nojekyll", "a.map"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("sample")
    write_offline_files(tmp_path)
    sample = json.loads((SAMPLES / "offline-1.json").read_bytes())
    assert json.loads((tmp_path / "offline.json").read_bytes()) == sample
