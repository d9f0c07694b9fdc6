from playwright.sync_api import expect

from tests.browser.example import Example
from tests.browser.lessons.reading import number_after


def test_backpropagation_gives_the_slopes_that_nudging_does_until_it_is_broken(lesson):
    page = lesson("lessons/backpropagation/")
    article = page.locator("article")
    expect(article).to_contain_text("2 × −1.00 = −2.00")
    tiny, sweep, check = (Example(page, id) for id in ("tiny", "sweep", "check"))
    sweep.run()
    sweep.root.get_by_role("slider").press("End")
    for written in ("error −0.5", "error 0.5", "error −1", "A", "B"):
        expect(sweep.output.get_by_text(written, exact=True)).to_be_visible()

    tiny.set("Weight from x₁ to A", 1.2)
    for activation in ("ReLU", "tanh"):
        check.set("Activation", activation)
        for silent in (True, False):
            check.set("Make B's sum negative", silent)
            assert number_after("Largest difference", check) == 0

    digits = Example(page, "digits")
    digits.run()
    expect(article).to_contain_text("Logistic regression reads 94.8%")
    expect(article).to_contain_text("reads 98.0%")
    assert 95.5 < number_after("Epoch 20. Accuracy", digits) < 98

    with check.rerunning():
        page.get_by_role("button", name="Make the change for me").click()
    assert number_after("Largest difference", check) > 0.1
