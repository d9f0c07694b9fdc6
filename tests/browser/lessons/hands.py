"""Two readers with the same abilities: one has only a keyboard, and the other only a finger."""

from tests.browser.gestures import middle, swipe

# Tab also stops at the links and terms of the prose between two controls.
MOST_TABS = 60
# Each move of a finger begins a run.
MOVES = 3

# Gives the next key to press or, once the target has the focus, whether it is in sight.
WAY_TO = """target => {
  const here = document.activeElement;
  if (here === target) {
    const { top, bottom, left, right } = (here.closest("label") ?? here).getBoundingClientRect();
    const header = document.querySelector(".md-header").getBoundingClientRect();
    return bottom > header.bottom && top < innerHeight && right > 0 && left < innerWidth;
  }
  if (target.matches(".live-handle[tabindex='-1']") && here.parentNode === target.parentNode)
    return "PageDown";
  const behind = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
  return behind ? "Shift+Tab" : "Tab";
}"""

# Gives the box of what a finger would touch, or words on why it cannot.
AIM = """target => {
  const shape = target.matches("[type=radio], [type=checkbox]") ? target.closest("label")
    : target.closest(".cm-editor") ?? target;
  const { top, bottom } = shape.getBoundingClientRect();
  if (top < 120 || bottom > innerHeight - 60) shape.scrollIntoView({ block: "center" });
  if (document.documentElement.scrollWidth > screen.width) return "the page scrolls sideways";
  const { x, y, width, height } = shape.getClientRects()[0];
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  if (!shape.contains(hit)) return `it lies under ${hit?.outerHTML.slice(0, 200)}`;
  const inText = getComputedStyle(shape).display === "inline";
  if (!inText && Math.min(width, height) < 24) return `it is only ${width} by ${height} px`;
  return [x, y, width, height];
}"""

NEXT_RADIO = """radio => {
  const all = [...radio.closest("fieldset, [role=radiogroup]").querySelectorAll("input")];
  return all[(all.indexOf(radio) + 1) % all.length];
}"""

SHARE_OF_SLIDER = "({ value, min, max }) => (value - min) / (max - min)"


def name_of(target):
    return target.evaluate("target => target.outerHTML.slice(0, 200)")


class Keyboard:
    """Goes from place to place with Tab. Each action is on the target last reached."""

    def __init__(self, page):
        self.keys = page.keyboard
        if page.evaluate("document.activeElement === document.body"):
            for key in ("Tab", "Enter"):  # Skip to content.
                self.keys.press(key)
            # Material makes the jump a moment later, and drops any focus that has moved on.
            page.wait_for_selector("h1:target")

    def reach(self, target):
        self.target = target
        for _ in range(MOST_TABS):
            if isinstance(way := target.evaluate(WAY_TO), bool):
                assert way, f"Focus is out of sight: {name_of(target)}"
                return
            self.keys.press(way)
        raise AssertionError(f"Tab does not reach {name_of(target)}")

    def check_place(self):
        kept = self.target.evaluate("() => document.activeElement !== document.body")
        assert kept, f"Focus was lost after {name_of(self.target)}"

    def press(self):
        self.keys.press("Enter")

    def tick(self):
        self.keys.press("Space")

    def point_at(self):
        """Focus is enough."""

    def dismiss(self, tip):
        self.keys.press("Escape")

    def choose_next(self):
        last = self.target.evaluate("menu => menu.selectedIndex === menu.length - 1")
        self.keys.press("Home" if last else "ArrowDown")

    def slide_to(self, end):
        self.keys.press("End" if end else "Home")

    def drag(self, across, down):
        self.keys.press("ArrowRight" if across > 0 else "ArrowLeft")
        if self.target.get_attribute("aria-orientation") != "horizontal":
            self.keys.press("ArrowDown" if down > 0 else "ArrowUp")

    def draw(self):
        for key in ("ArrowDown", "Space", "ArrowRight", "ArrowDown", "Space"):
            self.keys.press(key)

    def write(self, text):
        self.keys.press("ControlOrMeta+a")
        self.keys.press("Delete")
        self.keys.insert_text(text)
        self.keys.press("Escape")


class Finger:
    """Sends real touches, and types as a phone's keyboard does, with no key events."""

    def __init__(self, page):
        self.page = page

    def reach(self, target):
        self.target, self.box = target, target.evaluate(AIM)
        assert isinstance(self.box, list), f"{name_of(target)}: {self.box}"

    def check_place(self):
        assert self.page.evaluate("document.documentElement.scrollWidth <= screen.width")

    def _at(self, across=0.5, down=0.5):
        x, y, width, height = self.box
        return x + width * across, y + height * down

    def press(self):
        self.page.touchscreen.tap(*self._at())

    tick = point_at = press

    def dismiss(self, tip):
        self.page.touchscreen.tap(*middle(tip))

    def choose_next(self):
        if self.target.get_attribute("type") == "radio":
            self.reach(self.target.evaluate_handle(NEXT_RADIO))
            self.press()
        else:
            # The menu that opens is the phone's own, which no touch sent to the page can reach.
            following = "menu => (menu.selectedIndex + 1) % menu.length"
            self.target.select_option(index=self.target.evaluate(following))

    def slide_to(self, end):
        thumb = 0.03 + 0.94 * self.target.evaluate(SHARE_OF_SLIDER)
        swipe(self.page, self._at(thumb), self._at(end), MOVES)

    def drag(self, across, down):
        x, y = self._at()
        swipe(self.page, (x, y), (x + 30 * across, y + 30 * down), MOVES)

    def draw(self):
        swipe(self.page, self._at(0.2, 0.4), self._at(0.7, 0.45), MOVES)

    def write(self, text):
        self.press()
        assert self.target.evaluate("target => target === document.activeElement")
        self.page.evaluate("document.execCommand('selectAll')")
        self.page.keyboard.insert_text(text)
