import assert from "node:assert/strict";
import { test } from "node:test";
import { Progress } from "../../pyodide_src/web/worker/download.ts";

const file = { url: "numpy", size: 100 };

function watched(mock) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const reports = [];
  return { reports, progress: new Progress([file], (loaded) => reports.push(loaded)) };
}

test("a burst and then a stall is reported once, with all that arrived", ({ mock }) => {
  const { progress, reports } = watched(mock);
  for (const loaded of [10, 40, 70]) progress.note(file, loaded);
  mock.timers.tick(1000);
  assert.deepEqual(reports, [70]);
  progress.note(file, 80);
  mock.timers.tick(1000);
  assert.deepEqual(reports, [70, 80]);
});

test("the end is reported at once, and nothing after it", ({ mock }) => {
  const { progress, reports } = watched(mock);
  progress.note(file, 50);
  progress.note(file, 100);
  assert.deepEqual(reports, [100]);
  mock.timers.tick(1000);
  assert.deepEqual(reports, [100]);
});
