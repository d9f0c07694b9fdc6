"""Exercises and questions, on the manual's page for lesson writers."""

import pytest
from playwright.sync_api import expect

from tests.browser.example import PATIENCE
from tests.browser.runtime.course import SAVE_DATA


@pytest.fixture
def manual(lesson):
    return lesson("manual/writing-lessons/")


def check(exercise, code, verdict):
    exercise.get_by_role("textbox").fill(code)
    exercise.get_by_role("button", name="Check").click()
    expect(exercise).to_have_attribute("data-verdict", verdict, timeout=PATIENCE)


def test_an_exercise_names_a_mistake_and_takes_any_right_answer(manual):
    exercise = manual.locator("live-exercise")
    check(exercise, "import numpy\nmiddle = numpy.sum", "wrong")
    expect(exercise.locator(".live-verdict")).to_contain_text("That is the total")
    expect(exercise.locator("dd")).to_have_text(["middle([1, 2, 6])", "3", "9"])
    check(exercise, "def middle(numbers)", "wrong")
    expect(exercise.locator(".live-error")).to_contain_text("SyntaxError")
    check(exercise, "from statistics import fmean as middle", "right")
    manual.reload()
    expect(exercise).to_have_attribute("data-verdict", "right")
    exercise.get_by_role("textbox").fill("middle = max")
    expect(exercise).not_to_have_attribute("data-verdict", "right")
    expect(exercise.locator(".live-verdict")).to_be_hidden()
    check(exercise, "print('mine')\nmiddle = max", "wrong")
    exercise.get_by_role("button", name="Reset").click()
    expect(exercise.locator(".live-verdict")).to_be_hidden()
    expect(exercise.locator(".live-output")).to_be_empty()


def test_hints_come_one_at_a_time_and_the_solution_on_request(manual):
    exercise = manual.locator("live-exercise")
    for count in (1, 2):
        exercise.get_by_role("button", name="Hint").click()
        expect(exercise.locator(".live-hint:visible")).to_have_count(count)
    expect(exercise.locator(".live-solution")).to_be_hidden()
    exercise.get_by_role("button", name="Show the solution").click()
    expect(exercise.locator(".live-solution")).to_be_visible()


def test_an_endless_answer_can_be_stopped(manual):
    exercise = manual.locator("live-exercise")
    check(exercise, "middle = max", "wrong")
    exercise.get_by_role("button", name="Stop").click(force=True)
    expect(exercise).not_to_contain_text("Stopped")
    exercise.get_by_role("textbox").fill("while True: pass")
    exercise.get_by_role("button", name="Check").click()
    exercise.get_by_role("button", name="Stop").click()
    expect(exercise).to_contain_text("Stopped")
    check(exercise, "from statistics import fmean as middle", "right")


def test_a_check_gives_no_verdict_on_code_that_another_tab_has_replaced(manual, page):
    exercise, other = manual.locator("live-exercise"), page
    other.add_init_script(SAVE_DATA)
    other.goto(manual.url)
    exercise.get_by_role("textbox").fill("while True: pass")
    exercise.get_by_role("button", name="Check").click()
    expect(other.locator("live-exercise").get_by_role("textbox")).to_have_text("while True: pass")
    other.locator("live-exercise").get_by_role("textbox").fill("middle = max")
    expect(exercise.get_by_role("button", name="Stop")).to_be_disabled()
    assert exercise.get_attribute("data-verdict") is None


def test_a_choice_gives_its_reason_and_is_remembered(manual):
    question = manual.locator("live-question#double")
    question.get_by_role("radio", name="It doubles").check()
    question.get_by_role("button", name="Check").click()
    expect(question).to_have_attribute("data-verdict", "wrong")
    expect(question.get_by_role("status")).to_contain_text("Both the width and the height")
    question.get_by_role("radio", name="four times").check()
    question.get_by_role("button", name="Check").click()
    manual.reload()
    expect(question).to_have_attribute("data-verdict", "right")
    expect(question.get_by_role("radio", name="four times")).to_be_checked()


def test_a_number_is_read_as_people_type_it(manual):
    question = manual.locator("live-question#third")
    for typed, reply in [
        ("33,3 %", "Right."),
        ("0.333", "That is the share"),
        ("1,000", "Divide 100 by 3"),
        ("a third", "Type one number"),
    ]:
        question.get_by_label("Your number").fill(typed)
        question.get_by_label("Your number").press("Enter")
        expect(question.get_by_role("status")).to_contain_text(reply)
