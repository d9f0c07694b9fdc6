"""Comparing and checking the events of runs."""

import json
import re
from base64 import b64decode

import numpy as np
import pytest

NUMBER = re.compile(r"(-?\d+\.\d+(?:e[-+]?\d+)?)")


def heard(example):
    """Return the events of an example's latest live run."""
    return json.loads(example.page.evaluate("id => `[${window.heard[id]}]`", example.id))


def contents(events):
    """Return a run's printed text, and its other events with their arrays in place."""
    arrays = {
        event["id"]: np.frombuffer(b64decode(event["data"]), event["dtype"])
        for event in events
        if event["type"] == "array"
    }
    text = "".join(event["text"] for event in events if event["type"] == "text")
    others = json.dumps([event for event in events if event["type"] not in ("array", "text")])
    return [text, *json.loads(others, object_hook=lambda it: arrays.get(it.get("$array"), it))]


def assert_agree(live, baked, where):
    """Labels and counts must be equal, and other numbers close."""
    if isinstance(baked, dict):
        assert live.keys() == baked.keys(), where
        for key in baked:
            assert_agree(live[key], baked[key], f"{where}.{key}")
    elif isinstance(baked, list):
        assert len(live) == len(baked), where
        for index, pair in enumerate(zip(live, baked, strict=True)):
            assert_agree(*pair, f"{where}[{index}]")
    elif isinstance(baked, np.ndarray) and baked.dtype.kind == "f":
        size = np.abs(baked[np.isfinite(baked)]).max(initial=0)
        np.testing.assert_allclose(live, baked, rtol=1e-5, atol=1e-6 * size, err_msg=where)
    elif isinstance(baked, np.ndarray):
        np.testing.assert_array_equal(live, baked, err_msg=where)
    elif isinstance(baked, str) and NUMBER.search(baked):
        assert_agree(_pieces(live), _pieces(baked), where)
    else:
        close = pytest.approx(baked, rel=1e-5, abs=1e-9) if isinstance(baked, float) else baked
        assert live == close, where


def _pieces(text):
    return [float(each) if at % 2 else each for at, each in enumerate(NUMBER.split(text))]


def assert_sound(events, where):
    """The run ended well, warned of nothing, shows no NaN, and drew something in every chart."""
    assert events[-1] == {"type": "end"}, where
    assert not [event for event in events if event.get("stream") in ("err", "note")], where
    shown = contents(events)
    words = json.dumps(shown, default=lambda array: None)
    assert not re.search(r"\bnan\b", words, flags=re.IGNORECASE), where
    drawings = [event for event in shown[1:] if event["type"] in ("figure", "frame")]
    assert drawings or shown[0] or {"table", "download"} & {each["type"] for each in events}, where
    for panel in (panel for event in drawings for panel in event["figure"]["panels"]):
        if panel["kind"] == "chart":
            assert any(map(_is_visible, panel["marks"])), where


def _is_visible(mark):
    arrays = [value for value in mark.values() if isinstance(value, np.ndarray)]
    return all(np.isfinite(array).any() for array in arrays)
