"""The code on a page that its build does not run."""

import re

import pytest

from glassbook.syntax import Box, Example
from glassbook.syntax.fences import Fence, scan
from glasslab.runner.source import source_of
from tests.course.pages import LESSONS, PAGES, TEXTS
from tests.running import run

LISTINGS = [
    pytest.param(fence.body, id=f"{name}:{fence.line}")
    for name in LESSONS
    for fence in scan(TEXTS[name])
    if isinstance(fence, Fence) and "scikit-learn" in fence.info
]
RETURN = re.compile(r"\breturn ")


def boxes(wanted):
    return [
        pytest.param(PAGES[name], box, id=f"{name}:{box.id}")
        for name in LESSONS
        for box in filter(wanted, PAGES[name].all(Box))
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("code", LISTINGS)
def test_the_scikit_learn_version_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize(("page", "box"), boxes(lambda box: box.suggestion))
def test_a_suggested_change_shows_beside_the_box_and_breaks_nothing(page, box):
    examples = page.all(Example)
    above = sum(example.line < box.line for example in examples)
    beside = examples[max(above - 1, 0) : above + 1]
    changed = False
    for example in examples:
        chain = [each.code for each in page.chain(example)]
        edited = run(*chain, edits={box.id: box.suggestion})
        assert edited.error is None, example.id
        if example in beside and not changed:
            shown = [event for event in edited.events if event["type"] != "edits"]
            changed = shown != run(*chain).events
    assert changed


@pytest.mark.parametrize(("page", "box"), boxes(lambda box: RETURN.search(source_of(box.id))))
def test_a_box_that_forgets_its_return_never_gives_a_result(page, box):
    edits = {box.id: RETURN.sub("", source_of(box.id))}
    runs = [run(*(each.code for each in page.chain(it)), edits=edits) for it in page.all(Example)]
    assert {bool(each.error) for each in runs if each.all("edits")} == {True}
