"""Each of the runtime's files, failing in each way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.example import PATIENCE
from tests.browser.runtime.course import open_example, runtime_requests

FILES = [
    "pyodide-*.js",
    "pyodide.asm-*.js",
    "pyodide-*.wasm",
    "python-*.pack",
    "numpy-*.pack",
    "extras-*.pack",
    "course-*.pack",
    "csv-*.pack",
]

# A damaged file stays in the browser's cache, so it comes last, where mending has to get past it.
CAUSES = {
    "missing": "is missing from the site",
    "refused": "was refused",
    "dropped": "could not be reached",
    "cut": "was cut short",
    "corrupt": "arrived damaged",
}


def ask_for_every_file(page, server):
    example = open_example(page, server)
    example.set_code("import csv\nprint('live', csv.QUOTE_ALL)")
    example.button("Run").click()
    return example


def expect_failure(example, file, cause):
    name = re.escape(file).replace(r"\*", r"\w+")
    expect(example.root).to_contain_text(re.compile(rf"\({name}\) {cause}"), timeout=PATIENCE)
    assert "baked 42" in example.text


def expect_recovery(example, server):
    server.faults.clear()
    example.button("Try again").click()
    expect(example.output).to_have_text("live 1", timeout=PATIENCE)


@pytest.mark.parametrize("file", FILES)
def test_a_failure_names_its_file_and_cause_and_trying_again_works(page, server, file):
    example = None
    for fault, cause in CAUSES.items():
        server.faults[f"*/{file}"] = fault
        if example:
            example.button("Try again").click()
        example = example or ask_for_every_file(page, server)
        expect_failure(example, file, cause)
    expect_recovery(example, server)
    assert len({request.path for request in runtime_requests(server)}) == len(FILES)


def test_each_stalled_file_is_given_up_on(page, serve, sums_dir):
    """All wait side by side, since a stall takes a quarter of a minute to be sure of."""
    visits = []
    for file in FILES:
        server = serve(sums_dir)
        server.faults[f"*/{file}"] = "stalled"
        visits.append((file, server, ask_for_every_file(page.context.new_page(), server)))
    for file, server, example in visits:
        expect_failure(example, file, "stopped arriving")
        expect_recovery(example, server)
        example.page.close()


def test_reloading_gets_past_a_short_file_in_the_cache(page, server):
    server.faults["*.wasm"] = "short"
    example = ask_for_every_file(page, server)
    expect_failure(example, "pyodide-*.wasm", "was cut short")
    server.faults.clear()
    page.reload()
    assert example.run().strip() == "live 1"


def test_stop_frees_python_from_waiting_for_a_pack(page, server):
    server.faults["*/csv-*"] = "missing"
    example = ask_for_every_file(page, server)
    expect_failure(example, "csv-*.pack", "is missing")
    example.button("Stop").click()
    assert example.run("print(1 + 1)").strip() == "2"
    expect(example.button("Try again")).to_be_hidden()


def test_a_deploy_fetches_no_runtime_again(page, serve, sums_dir):
    server = serve(sums_dir, max_age=0)
    example = ask_for_every_file(page, server)
    example.wait_for("done")
    server.deploy()
    server.log.clear()
    page.goto("about:blank")
    assert open_example(page, server).run().strip() == "live 1"
    assert server.requests("*/glass/main-*.js")[0].status == 200
    # The cache of a browser without a profile is in memory, and holds nothing as large as this.
    assert [each.path for each in runtime_requests(server) if ".wasm" not in each.path] == []


def test_a_tab_left_open_across_a_deploy_keeps_working_or_asks_to_reload(page, serve, sums_dir):
    server = serve(sums_dir, max_age=0)
    example = open_example(page, server)
    example.run("import csv")
    server.faults["assets/glass/*"] = "missing"
    example.run("import os\nos._exit(0)")
    assert example.run("import csv\nprint(csv.QUOTE_ALL)").strip() == "1"

    example.set_code("import colorsys\nprint('new')")
    example.button("Run").click()
    expect(example.root).to_contain_text("Reload the page")
    server.faults.clear()
    page.reload()
    assert example.run().strip() == "new"
