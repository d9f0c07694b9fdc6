"""A lesson in an old browser, on a phone, on paper, read aloud and with less motion."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.browser.conftest import PHONE
from tests.browser.example import Example
from tests.browser.gestures import middle, swipe
from tests.browser.runtime.course import SAVE_DATA

EXAMPLES = {
    "chart": """
size, at = slider("Size", 1, 99, start=37), point("Here", (2, 5))
dots = plot.scatter([5, 8], [5, 2], ["cat", "dog"], xlabel="Eastward", title=f"Size {size}")
dots + plot.axes(handles=at, xlim=(0, 10), ylim=(0, 10)) | plot.bars(["a", "b"], [1, size])""",
    "player": """
n = slider("Steps", 2, 9, start=5)
steps = (plot.clusters([[0, 0], [9, 9]], [0, 0], [[k, k]]) for k in range(n))
plot.player(((step, f"Step {k} of {n}") for k, step in enumerate(steps)), seconds=0.02)""",
    "heatmap": "\nplot.confusion([0, 1, 1], [0, 1, 0])",
    "images": "\nplot.images([range(64)] * 10, range(10))",
    "tree": """
from glassml import DecisionTreeClassifier
plot.tree(DecisionTreeClassifier().fit([[1], [2], [3]], [0, 1, 0]))""",
    "network": "\nplot.network([[[1, 2, 3], [4, 5, 6]], [[1], [2], [3]]])",
    "grid": "\nplot.grid(['S..#', '.#.P', '...G'])",
    "words": "\nplot.words('Free lunch', {'free': 1.2})",
}
FIGURES = len(EXAMPLES)
EXAMPLES["long"] = (
    f"\nwide = [{'1, ' * 60}'end_of_the_line']\n"
    + "".join(f"line_{n} = 0\n" for n in range(120))
    + "for n in range(60): print('printed', n)  # end_of_the_code"
)

AS_IN_2021 = """
const typed = Object.getPrototypeOf(Int8Array).prototype;
for (const [owners, names] of [
  [[Array.prototype, typed], "at findLast findLastIndex toReversed toSorted toSpliced with"],
  [[String.prototype], "at isWellFormed toWellFormed"],
  [[Object, Map], "hasOwn groupBy"],
  [[Promise], "withResolvers try"],
  [[Set.prototype], "union intersection difference isSubsetOf"],
  [[AbortSignal, AbortSignal.prototype], "any timeout reason throwIfAborted"],
  [[CanvasRenderingContext2D.prototype, Path2D.prototype], "roundRect reset"],
  [[WebAssembly], "Tag"],
  [[window], "BroadcastChannel CompressionStream DecompressionStream OffscreenCanvas"],
  [[window], "reportError requestIdleCallback structuredClone"],
]) for (const owner of owners) for (const name of names.split(" ")) delete owner[name];
"""

LISTEN = """() => {
  window.spoken = [];
  const regions = "[role=status], [role=alert], [aria-live=polite], [aria-live=assertive]";
  const note = ({ target }) => {
    if (target.closest(regions) && target.textContent) spoken.push(target.textContent);
  };
  const changes = { subtree: true, childList: true };
  new MutationObserver((all) => all.forEach(note)).observe(document.body, changes);
}"""


@pytest.fixture(scope="module")
def site_folder(build_course):
    imports = "from glasslab import plot, point, slider"
    blocks = (f"```python example={id}\n{imports}{code}\n```" for id, code in EXAMPLES.items())
    quote = "\n\nThe size is {{chart: size}}."
    return build_course({"lessons/a.md": "# All kinds\n\n" + "\n\n".join(blocks) + quote})


@pytest.fixture
def server(serve, site_folder):
    return serve(site_folder)


def open_drawn(page, server):
    page.goto(server.url + "lessons/a/")
    expect(page.locator(".live-figure .live-panel:first-child")).to_have_count(FIGURES)
    expect(page.locator(".cm-content")).to_have_count(len(EXAMPLES))


def heights(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(each => each.offsetHeight)")


def test_a_browser_of_2021_draws_every_figure_and_says_why_nothing_runs(page, server, site_folder):
    page.add_init_script(AS_IN_2021)
    open_drawn(page, server)
    chart, player = Example(page, "chart"), Example(page, "player")
    expect(chart.root).to_contain_text("This browser cannot run Python")
    player.button("Next step").click()
    expect(player.output).to_contain_text("Step 1 of 5")
    chart.button("Share").click()
    expect(chart.root.get_by_role("dialog")).to_contain_text("too old for links")

    # Syntax cannot be taken away from Chromium, so the files are read for it instead.
    too_new = {"css": r"&|@media[^{]*[<>]|@layer|color-mix", "js": r"\bstatic ?\{|\(\?<[=!]"}
    for suffix, pattern in too_new.items():
        for folder in ("glass", "theme"):
            paths = list((site_folder / "assets" / folder).glob(f"*.{suffix}"))
            assert paths
            for path in paths:
                found = re.search(pattern, path.read_text(encoding="utf-8"))
                assert path.name.startswith("pyodide") or not found, path.name


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "laptop"])
def test_a_figure_has_its_room_and_its_description_until_the_script_comes(new_page, server, screen):
    page = new_page(**screen)
    page.add_init_script(SAVE_DATA)
    server.faults["*/glass/*.js"] = "refused"
    page.goto(server.url + "lessons/a/")
    kept = heights(page, ".live-description")
    expect(page.locator(".live-description").first).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    server.faults.clear()
    open_drawn(page, server)
    drawn = heights(page, ".live-output > :is(.live-figure, .live-player)")
    assert kept == pytest.approx(drawn, abs=60)


def test_a_slider_or_a_drag_moves_nothing_else_on_a_phone(phone, server):
    open_drawn(phone, server)
    chart = Example(phone, "chart")
    chart.run()
    chart.root.evaluate("root => root.scrollIntoView()")
    phone.evaluate(
        """() => {
          window.places = [];
          const parts = [...document.querySelectorAll("#chart .live-plot, #chart > *, #player")];
          const look = () => {
            places.push(parts.map((part) => part.getBoundingClientRect().top));
            requestAnimationFrame(look);
          };
          look();
        }"""
    )
    for target in (chart.control("Size"), chart.handles.first):
        x, y = middle(target)
        with chart.rerunning():
            swipe(phone, (x, y), (x + 120, y))
    assert np.ptp(phone.evaluate("places"), axis=0).max() < 1


def test_on_a_phone_no_name_is_cut_short_and_a_growing_tree_keeps_its_places(phone, small_site):
    code = """
from glassml import DecisionTreeClassifier
from glasslab import plot
misses = {"Nearest neighbours": 1, "Ridge": 2}
plot.bars(misses, horizontal=True, xlabel="Predicted minus real price")
X, y = [[n] for n in range(8)], [0, 1, 1, 1, 0, 0, 1, 0]
plot.player(plot.tree(DecisionTreeClassifier(max_depth=n).fit(X, y)) for n in (1, 2, 9))"""
    phone.add_init_script(SAVE_DATA)
    phone.goto(small_site({"index.md": f"# Home\n\n```python example=a{code}\n```\n"}))
    example = Example(phone)
    for words in ("neighbours", "Predicted minus real price"):
        expect(example.output.locator("svg").get_by_text(words, exact=True)).to_be_visible()
    answers = example.output.locator(".live-player svg").get_by_text("no", exact=True)
    first = answers.first.evaluate("answer => answer.outerHTML")
    example.button("Next step").tap()
    expect(answers).not_to_have_count(1)
    assert first in answers.evaluate_all("all => all.map(answer => answer.outerHTML)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_printed_lesson_is_whole_and_on_white(new_page, server, scheme):
    page = new_page(color_scheme=scheme)
    page.add_init_script(SAVE_DATA)
    open_drawn(page, server)
    plot = page.locator(".live-plot").first.bounding_box()
    sheets = list(PdfDocument(page.pdf(format="A4")))
    texts = [" ".join(sheet.get_textpage().get_text_bounded().split()) for sheet in sheets]
    for words in ("end_of_the_line", "end_of_the_code", "printed 59", "Size 37", "Step 0 of 5"):
        assert words in " ".join(texts)
    assert re.findall(r"line_(\d+)", " ".join(texts)) == [str(n) for n in range(120)]
    assert not re.search(r"\b(Run|Stop|Share)\b", " ".join(texts))

    pictures = [sheet.render().to_numpy()[..., :3].max(axis=2) for sheet in sheets]
    for picture in pictures:
        assert picture[:, -45:].min() == 255, "Something reaches into the margin."
        patches = np.lib.stride_tricks.sliding_window_view(picture, (10, 10))
        assert not (patches.max(axis=(2, 3)) < 80).any(), "A dark colour has reached the paper."
    axis_name = sheets[0].get_textpage()
    index, _ = axis_name.search("Eastward").get_next()
    left, bottom, right, top = map(round, axis_name.get_charbox(index))
    assert pictures[0][::-1][bottom:top, left : right + 30].min() < 128, "The axes are covered."
    assert page.locator(".live-plot").first.bounding_box() == plot


def test_a_screen_reader_hears_nothing_of_a_result_that_a_slow_run_is_replacing(page, server):
    open_drawn(page, server)
    example = Example(page, "chart")
    page.evaluate(LISTEN)
    example.run(
        "from glasslab import slider\nimport time\ntime.sleep(slider('Wait', 0, 2, start=0))"
    )
    page.wait_for_function("spoken.splice(0).length")
    example.control("Wait").focus()
    example.control("Wait").evaluate(
        """async (slider) => {
          const example = slider.closest("live-example");
          for (const wait of [0, 1]) {
            const ended = new Promise((done) => new MutationObserver(done)
              .observe(example, { attributeFilter: ["data-runs"] }));
            slider.value = wait;
            slider.dispatchEvent(new Event("input"));
            await ended;
          }
        }"""
    )
    page.wait_for_function("spoken.some((words) => words.startsWith('Done.'))")
    assert len(page.evaluate("spoken")) == 1


def test_a_screen_reader_hears_a_drags_last_result_and_each_step_asked_for(page, server):
    open_drawn(page, server)
    chart, player = Example(page, "chart"), Example(page, "player")
    page.evaluate(LISTEN)
    player.run()
    page.wait_for_function("spoken.splice(0).length")
    for example, label in [(chart, "Size"), (player, "Steps")]:
        example.control(label).focus()
        with example.rerunning():
            example.control(label).evaluate(
                """async (slider) => {
                  const example = slider.closest("live-example");
                  for (let step = 0; step < 4; step++) {
                    const ended = new Promise((done) => new MutationObserver(done)
                      .observe(example, { attributeFilter: ["data-runs"] }));
                    slider.stepUp();
                    slider.dispatchEvent(new Event("input"));
                    await ended;
                  }
                }"""
            )
        page.wait_for_function("spoken.length")
        [heard] = page.evaluate("spoken.splice(0)")
        assert heard.startswith("Done. Size 41" if example is chart else "Done. ")
    player.button("Next step").click()
    page.wait_for_function("spoken.length")
    assert page.evaluate("spoken") == ["Step 1 of 9"]


@pytest.mark.parametrize(("motion", "calm"), [("reduce", True), ("no-preference", False)])
def test_with_reduced_motion_nothing_glides_or_races(new_page, server, motion, calm):
    page = new_page(reduced_motion=motion)
    page.add_init_script(SAVE_DATA)
    page.clock.install()
    open_drawn(page, server)
    player = Example(page, "player")
    player.button("Next step").click()
    expect(player.output).to_contain_text("Step 1 of")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)

    def picture():
        return player.root.locator("canvas").evaluate_all("all => all.map((c) => c.toDataURL())")

    player.button("Next step").dispatch_event("click")
    at_once = picture()
    page.clock.run_for(400)
    assert (picture() == at_once) == calm
    player.button("Play").dispatch_event("click")
    page.clock.run_for(450)
    expect(player.output).to_contain_text("Step 3 of" if calm else "Step 4 of")
