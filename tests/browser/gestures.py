"""Places and gestures for tests that use a pointer or a finger."""

import time


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def brought_to_middle(locator):
    """Scroll this to the middle of the screen. Just in view, a part could lie under the header."""
    locator.evaluate("target => target.scrollIntoView({ block: 'center', behavior: 'instant' })")
    return locator


def drag(handle, across, down=0):
    mouse = handle.page.mouse
    x, y = middle(brought_to_middle(handle))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + across, y + down, steps=3)
    mouse.up()


def double_tap(page, x, y):
    """The taps carry their own times, so a busy machine cannot part them."""
    screen, began = page.context.new_cdp_session(page), time.time() - 0.2
    for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
        touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
        screen.send("Input.dispatchTouchEvent", touch | {"timestamp": began + step * 0.06})


def swipe(page, start, end, moves=8):
    screen = page.context.new_cdp_session(page)
    for step in range(moves + 1):
        x, y = (a + (b - a) * step / moves for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
