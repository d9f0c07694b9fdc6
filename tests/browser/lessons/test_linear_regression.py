from playwright.sync_api import expect

from tests.browser.example import Example
from tests.browser.lessons.reading import number_after


def test_no_dragged_line_beats_least_squares_and_width_changes_sign(lesson):
    page = lesson("lessons/linear-regression/")
    guess, best = Example(page, "guess"), Example(page, "best")
    expect(best.output).to_contain_text("12.0 m³ costs €30,000")
    least = number_after("least squares: error", best)

    scores = [number_after("Mean squared error", guess)]
    for handle, key in [(0, "Shift+ArrowDown"), (2, "Shift+ArrowUp")] * 5:
        with guess.rerunning():
            guess.handles.nth(handle).press(key)
        scores.append(number_after("Mean squared error", guess))
    assert least <= min(scores) < scores[0] / 4

    four = Example(page, "four")
    assert number_after("Mean squared error", four) == 1.5
    four.set("Slope", -1)
    assert number_after("Sum", four) == 0
    assert number_after("Mean squared error", four) == 12.75

    expect(page.get_by_text("Width's weight is now")).to_contain_text("now +4.4")
    Example(page, "several").set("Mass", True)
    expect(page.get_by_text("Width's weight is now")).to_contain_text("now −4.5")
