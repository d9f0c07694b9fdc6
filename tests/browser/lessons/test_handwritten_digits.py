from itertools import cycle

import numpy as np
from playwright.sync_api import expect

from tests.browser.example import Example
from tests.browser.gestures import brought_to_middle
from tests.browser.lessons.reading import number_after


def arc(x, y, across, down, start, end):
    """Points on an ellipse, at angles in degrees that run clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 9))
    return list(zip(x + across * np.cos(angles), y + down * np.sin(angles), strict=True))


# Schoolbook shapes in a box 1 high, with y running down. They played no part in tuning the pad.
DIGITS = {
    0: [arc(0.3, 0.5, 0.3, 0.5, 270, -90)],
    1: [[(0.32, 0), (0.28, 1)]],
    2: [[*arc(0.3, 0.25, 0.27, 0.25, 190, 390), (0, 1), (0.65, 1)]],
    3: [arc(0.28, 0.24, 0.27, 0.24, 210, 450) + arc(0.28, 0.74, 0.32, 0.26, 270, 510)],
    4: [[(0.2, 0), (0, 0.62), (0.68, 0.62)], [(0.5, 0.15), (0.47, 1)]],
    5: [[(0.6, 0), (0.1, 0), (0.05, 0.45), *arc(0.27, 0.7, 0.33, 0.3, 240, 500)]],
    6: [[(0.45, 0), (0.15, 0.25), *arc(0.3, 0.74, 0.3, 0.26, 190, -160)]],
    7: [[(0, 0), (0.62, 0), (0.22, 1)]],
    8: [arc(0.3, 0.23, 0.25, 0.23, 90, 450), arc(0.3, 0.73, 0.3, 0.27, 270, 630)],
    9: [[*arc(0.3, 0.25, 0.28, 0.25, 0, -360), (0.57, 0.75), (0.45, 0.97), (0.1, 1)]],
}
# The left, top and height of a drawing, as shares of the pad.
PLACES = {"large": (0.2, 0.05, 0.9), "small": (0.42, 0.38, 0.24), "corner": (0.7, 0.6, 0.36)}


def draw(example, strokes, left, top, height):
    mouse, box = example.page.mouse, brought_to_middle(example.handles).bounding_box()
    for stroke in strokes:
        places = (box["x"], box["y"]) + box["width"] * (np.array(stroke) * height + (left, top))
        mouse.move(*places[0])
        mouse.down()
        for place in places[1:]:
            mouse.move(*place)
        mouse.up()


def test_digits_drawn_at_any_size_and_place_are_read_until_the_picture_slides(lesson):
    page = lesson("lessons/handwritten-digits/")
    expect(page.get_by_role("row").filter(has_text="7.39")).to_contain_text("66.5%")
    reader = Example(page, "reader")
    reader.run()
    misread = []
    for (digit, strokes), place in zip(DIGITS.items(), cycle(PLACES)):
        with reader.rerunning():
            reader.button("Clear").click()
        with reader.rerunning():
            draw(reader, strokes, *PLACES[place])
        if (read := number_after("Read as", reader)) != digit:
            misread.append((place, digit, read))
    assert len(misread) <= 0.15 * len(DIGITS), misread

    assert number_after("same slide", reader) == 95
    reader.set("Slide right (pixels)", 1)
    assert 40 < number_after("same slide", reader) < 60
