"""A browser, sites served under a sub-path, and pages that fail a test if anything goes wrong."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from glassbook.assets.steps import PYODIDE
from tests.browser.profile import ONE_PROCESS, Profile
from tests.browser.reader import Reader
from tests.browser.server import Server
from tests.chromium import launch

WIDE = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

# Left alone, V8 optimises Python's main loop eight times in each sandbox, however short-lived.
OPTIMISE_LATE = "--js-flags=--no-wasm-inlining-call-indirect --wasm-tiering-budget=500000000"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = launch(
            playwright, ONE_PROCESS, OPTIMISE_LATE, "--disable-gpu", "--in-process-gpu"
        )
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def own_hosts():
    return set()


@pytest.fixture(scope="session")
def serve(own_hosts):
    """Return a function that serves a folder until the run ends, and gives the server."""
    with ExitStack() as servers:

        def start(folder, **settings):
            server = servers.enter_context(Server(folder, **settings))
            own_hosts.add(urlsplit(server.url).netloc)
            return server

        yield start


@pytest.fixture(scope="session")
def site(site_dir, serve):
    """Return the real course's address. To inject faults, take a server of your own."""
    return serve(site_dir).url


@pytest.fixture(scope="session")
def small_site(build_course, serve):
    """Return a function from {name below docs/: text} to the address of a site of those files."""
    return lambda files: serve(build_course(files)).url


@pytest.fixture
def problems():
    """Uncaught errors and requests to other origins. A test that expects one takes it out."""
    found = []
    yield found
    assert not found


@pytest.fixture
def watch(own_hosts, problems):
    """Return a function that has the problems of a page's whole profile noted during this test."""

    def check(request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data", "about") and address.netloc not in own_hosts:
            problems.append(f"Request to another origin: {request.url}")

    def note(event):
        problems.append(f"Uncaught: {event.error.stack}")

    with ExitStack() as listeners:

        def start(page):
            for event, listener in (("request", check), ("weberror", note)):
                page.context.on(event, listener)
                listeners.callback(page.context.remove_listener, event, listener)
            return page

        yield start


@pytest.fixture
def new_page(browser, watch):
    """Return a function that opens a page in a new profile, with Playwright's context options."""
    with ExitStack() as contexts:
        yield lambda **options: watch(
            contexts.enter_context(browser.new_context(**WIDE | options)).new_page()
        )


@pytest.fixture(scope="session")
def laptop_profile(browser, serve):
    return Profile(browser.new_context(**WIDE), serve(PYODIDE).url)


@pytest.fixture(scope="session")
def phone_profile(browser, serve):
    return Profile(browser.new_context(**PHONE), serve(PYODIDE).url)


@pytest.fixture
def page(laptop_profile, watch):
    """A tab in a profile with nothing stored or cached."""
    with laptop_profile.visit() as tab:
        yield watch(tab)


@pytest.fixture
def phone(phone_profile, watch):
    with phone_profile.visit() as tab:
        yield watch(tab)


@pytest.fixture(scope="session")
def laptop_reader(laptop_profile, site):
    return Reader(laptop_profile.context.new_page(), site, rest="your-work/")


@pytest.fixture(scope="session")
def phone_reader(phone_profile, site):
    return Reader(phone_profile.context.new_page(), site, rest="your-work/")


@pytest.fixture
def lesson(laptop_reader, watch):
    """Return a function that opens a real page, such as "lessons/k-means/", with no saved work."""
    watch(laptop_reader.page)
    with laptop_reader.turn() as go:
        yield go


@pytest.fixture
def phone_lesson(phone_reader, watch):
    """Return the same function for a touch screen 360 px wide."""
    watch(phone_reader.page)
    with phone_reader.turn() as go:
        yield go


@pytest.fixture(scope="module")
def module_reader(laptop_profile, url):
    with laptop_profile.visit() as tab:
        yield Reader(tab, url)


@pytest.fixture
def small_lesson(module_reader, watch):
    """Return the same function for the site that the module's own `url` fixture serves."""
    watch(module_reader.page)
    with module_reader.turn() as go:
        yield go
