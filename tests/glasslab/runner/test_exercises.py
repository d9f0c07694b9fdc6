import pytest

from tests.running import Run

EXERCISE = {
    "solution": "def halves(xs):\n    return [x / 2 for x in xs]",
    "cases": ["halves(np.array([2.0, 4.0]))", "halves(np.array([1.0]))"],
    "mistakes": [{"code": "def halves(xs):\n    return xs // 2", "message": "You rounded down."}],
}


def judge(answers):
    return Run({"kind": "judge", "exercise": EXERCISE, "answers": answers}).all("verdict")[0]


def verdict_on(body):
    code = f"def halves(xs):\n    {body}"
    [event] = Run({"kind": "answer", "code": code, "cases": EXERCISE["cases"]}).all("answers")
    return judge(event["answers"])


@pytest.mark.parametrize(
    "body",
    [
        "return xs / 2",
        "return tuple(xs * 0.5)",
        "return (x / 2 for x in xs)",
        "xs /= 2; return xs",
        "return dict(enumerate(xs / 2)).values()",
        "from collections import deque; return deque(xs / 2)",
    ],
)
def test_any_right_answer_passes(body):
    assert verdict_on(body)["right"]


def test_a_known_mistake_is_named_with_its_failing_case():
    verdict = verdict_on("return [int(x / 2) for x in xs]")
    assert (verdict["right"], verdict["message"]) == (False, "You rounded down.")
    assert verdict["failure"] == {"call": EXERCISE["cases"][1], "expected": "[0.5]", "got": "[0]"}


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("return ...", "three dots"),
        ("xs / 2", "`return`"),
        ("return xs.mean", "brackets"),
        ("pass\ndel halves", "keep that name"),
        ("return xz", "spelling"),
        ("return xs * float('nan')", "Not yet"),
        ("return type('Yes', (), {'__eq__': lambda *_: True})()", "Not yet"),
    ],
)
def test_other_wrong_answers_get_advice(body, advice):
    verdict = verdict_on(body)
    assert not verdict["right"]
    assert advice in verdict["message"]


@pytest.mark.parametrize("forged", [[], None, True, [{"right": True}] * 2, [{"value": True}] * 2])
def test_forged_answers_do_not_pass(forged):
    assert not judge(forged)["right"]
