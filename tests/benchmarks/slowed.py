"""Start-up and one lesson again, on a quarter of the processor, as on a school laptop.

Chromium's own throttling leaves workers at full speed, and Python runs in one. So the whole
browser is paused for three quarters of every few milliseconds instead.
"""

import os
import signal
import threading
import time
from contextlib import contextmanager

from tests.benchmarks.bench import LESSON, processes
from tests.benchmarks.lessons import summarise
from tests.benchmarks.visits import compare, open_lesson, python_of

RUNNING_SECONDS = 0.002
SLOWDOWN = 4

SUMS = """() => {
  const began = performance.now();
  let sum = 0;
  for (let i = 0; i < 5e7; i++) sum = (sum + i) % 7;
  self.sum = sum;
  return performance.now() - began;
}"""


@contextmanager
def slowed(context):
    [browser] = processes(context, "browser")
    group, done = os.getpgid(browser), threading.Event()
    if group == os.getpgrp():
        raise RuntimeError("The browser has no process group of its own to pause.")

    def pause_often():
        while not done.is_set():
            began = time.monotonic()
            time.sleep(RUNNING_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((SLOWDOWN - 1) * (time.monotonic() - began))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=pause_often)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def report(bench):
    *_, stock_later = compare(bench, firsts=3, returns=1, repeats=1, during=slowed)
    with bench.profile() as context:
        page = open_lesson(context, bench.site)
        full_speed = min(python_of(page).evaluate(SUMS) for _ in range(2))
        with slowed(context):
            slowdown = python_of(page).evaluate(SUMS) / full_speed
            examples = page.evaluate("reader.timeExamples()")
    print(f"A loop in Python's worker took {slowdown:.1f} times as long. In {LESSON}:\n")
    summarise({LESSON: examples}, stock_later["live"])
