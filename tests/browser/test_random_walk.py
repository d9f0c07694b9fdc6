"""Whatever a reader does, in whatever order, no edit is lost and no result is out of date."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.example import Example, settle
from tests.browser.gestures import drag

CODE = """from glasslab import plot, slider, threshold
k = slider("K", 1, 9, start=3)
cut = threshold("Cut", 0, 10, start=5, step=1)
for _ in range({delay}): pass
result = f"version {version}, k {{k}}, cut {{cut:.0f}}"
print(result)
plot.scatter([0, 10], [0, 1], handles=cut, height=150)"""

LESSON = f"""# Walk
[Away](b.md)

```python example=first
{CODE.format(version=0, delay=0)}
```

It says {{{{first: result}}}}.

```python example=second needs=first
print(result.upper())
```
"""


@pytest.fixture(scope="module")
def address(small_site):
    other = "# Away\n```python example=first\nprint('away')\n```"
    return small_site({"lessons/a.md": LESSON, "lessons/b.md": other}) + "lessons/a/"


class Walk:
    """Does things to the page, and keeps track of what it should then hold."""

    def __init__(self, page, seed):
        self.page, self.dice = page, random.Random(seed)
        self.first, self.second = Example(page, "first"), Example(page, "second")
        self.version, self.delay, self.k = 0, 0, 3

    @property
    def code(self):
        return CODE.format(version=self.version, delay=self.delay)

    def edit(self):
        self.version, self.delay = self.dice.randrange(1, 999), self.dice.choice([0, 5_000_000])
        self.first.set_code(self.code)

    def run(self):
        self.dice.choice([self.first, self.second]).button("Run").click()

    def stop(self):
        self.first.button("Stop").click(force=True)

    def slide(self):
        self.k = self.dice.randint(1, 9)
        self.first.control("K").fill(str(self.k))

    def drag(self):
        drag(self.first.handles, self.dice.randint(-200, 200))

    def reset(self):
        self.version, self.delay, self.k = 0, 0, 3
        self.first.button("Reset").click()

    def leave_and_return(self):
        self.page.get_by_role("link", name="Away").first.click()
        expect(self.page.locator("h1")).to_contain_text("Away")
        self.page.go_back()
        expect(self.page.locator("h1")).to_contain_text("Walk")

    def reload(self):
        self.page.reload()

    def check(self):
        settle(self.page)
        assert self.first.code == self.code
        expect(self.first.control("K")).to_have_value(str(self.k))
        cut = float(self.first.handles.get_attribute("aria-valuenow"))
        result = f"version {self.version}, k {self.k}, cut {cut:.0f}"
        for example, expected in ((self.first, result), (self.second, result.upper())):
            # The page may be behind only while it says so.
            if example.state == "stopped" or "Press Run" in example.root.inner_text():
                example.run()
                settle(self.page)
            assert example.output.locator(".live-printed").inner_text().strip() == expected
        assert self.page.locator("live-value").inner_text() == result


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk(page, address, seed):
    page.goto(address)
    walk = Walk(page, seed)
    often = [walk.edit, walk.run, walk.stop, walk.slide, walk.drag] * 2
    for _ in range(8):
        for action in walk.dice.choices(
            [*often, walk.reset, walk.leave_and_return, walk.reload], k=5
        ):
            print(action.__name__)
            action()
        walk.check()
