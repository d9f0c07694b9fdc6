// A quick reader, inside each measured page. All times are in ms, and end once a frame is painted.

window.reader = (() => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const painted = async () => {
    await new Promise(requestAnimationFrame);
    await pause(0);
    return performance.now();
  };
  const until = (look) =>
    new Promise((resolve, reject) => {
      const check = () => {
        const found = look();
        if (!found) return;
        observer.disconnect();
        clearTimeout(timer);
        resolve(found);
      };
      const observer = new MutationObserver(check);
      const timer = setTimeout(() => reject(new Error(`Never came: ${look}`)), 60_000);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      check();
    });
  const buttonOf = (example, name) =>
    [...example.querySelectorAll(".live-toolbar button")].find((it) => it.textContent === name);
  const isBusy = (example) => /queued|running/.test(example.dataset.state);
  const idle = () => until(() => ![...document.querySelectorAll("live-example")].some(isBusy));

  const stalls = [];
  new PerformanceObserver((list) => stalls.push(...list.getEntries())).observe({
    type: "longtask",
  });

  /** Acts, and returns when the example's result is drawn, or null if nothing was set off. */
  async function result(example, act) {
    const before = example.dataset.runs;
    act();
    if (!isBusy(example)) await pause(0);
    if (!isBusy(example) && example.dataset.runs === before) return null;
    await until(() => example.dataset.runs !== before && !isBusy(example));
    return painted();
  }

  const run = (example) => result(example, () => buttonOf(example, "Run").click());

  /** Presses the first Run button as soon as there is one. */
  async function firstResult(other = () => true) {
    const example = await until(() => {
      const first = document.querySelector("live-example");
      return first && other(first) && buttonOf(first, "Run") && first;
    });
    const time = await run(example);
    if (example.dataset.state !== "done") throw new Error(example.textContent);
    return time;
  }

  async function arrival() {
    const figure = until(
      () =>
        document.querySelector("live-example .live-output :is(canvas, svg)") &&
        document.querySelector("live-example :is(.live-controls input:enabled, .live-handle)"),
    ).then(painted);
    const times = { live: await firstResult(), figure: await figure };
    const later = stalls.filter((task) => task.startTime > times.figure);
    return { ...times, stall: Math.max(0, ...later.map((task) => task.duration)) };
  }

  async function follow(url) {
    const old = document.querySelector("live-example");
    const link = [...document.links].find((each) => each.href === url);
    const began = performance.now();
    link.click();
    return (await firstResult((example) => example !== old)) - began;
  }

  const BY_KEYS = [
    [
      "a handle",
      ".live-handle:not(.live-pad-paper, .live-grid-surface)",
      (turn) => [turn % 2 ? "ArrowLeft" : "ArrowRight"],
    ],
    ["the pad", ".live-pad-paper", (turn) => [...(turn ? [] : [" "]), "ArrowDown"]],
    ["the grid", ".live-handle.live-grid-surface", () => ["ArrowRight", " "]],
  ];

  /** Each control of an example, with a function that changes it: there and back, by turns. */
  function controls(example) {
    const found = [];
    const send = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true }));
    for (const control of example.querySelectorAll(".live-control, .live-counts")) {
      const name = control.querySelector(".live-label, caption, button").textContent;
      const input = control.querySelector("input, select, textarea, button");
      const { value } = input;
      const change = (turn) => {
        if (input.type === "radio") control.querySelector("input:not(:checked)").click();
        else if (/checkbox|button/.test(input.type)) input.click();
        else {
          if (turn % 2) input.value = value;
          else if (input.options) input.selectedIndex = (input.selectedIndex + 1) % input.length;
          else if (/text/.test(input.type)) input.value = `${value} free`;
          else if (input.step === "any") input.value = Number(value) * 0.9 || 1;
          else input.stepUp(value === input.max ? -1 : 1);
          send(input, "input");
          send(input, "change");
        }
      };
      found.push({ name, change });
    }
    for (const [name, selector, keysFor] of BY_KEYS) {
      const change = (turn) => {
        for (const key of keysFor(turn)) {
          const event = new KeyboardEvent("keydown", { key, bubbles: true });
          example.querySelector(selector).dispatchEvent(event);
        }
      };
      if (example.querySelector(selector)) found.push({ name, change });
    }
    return found;
  }

  /** Times changes of each control. A slow one is timed fewer times. */
  async function timeControls(example) {
    const rows = [];
    for (const { name, change } of controls(example)) {
      const times = [];
      let firstFrame = null;
      for (let turn = 0; turn < (times[0] > 500 ? 1 : times[0] > 100 ? 2 : 4); turn++) {
        const began = performance.now();
        const watch = new MutationObserver(() => {
          watch.disconnect();
          if (isBusy(example)) painted().then((time) => (firstFrame = time - began));
        });
        for (const player of example.querySelectorAll(".live-player")) {
          watch.observe(player, { subtree: true, childList: true, characterData: true });
        }
        const ended = await result(example, () => change(turn));
        watch.disconnect();
        if (ended) times.push(ended - began);
        if (ended - began > 200) await idle();
      }
      await idle();
      rows.push({ name, times, firstFrame });
    }
    return rows;
  }

  async function timeExample(example) {
    example.querySelector(".live-output").scrollIntoView({ block: "center" });
    await idle();
    await painted();
    const began = performance.now();
    const time = (await run(example)) - began;
    const { id, dataset } = example;
    const { state } = dataset;
    await idle();
    return { id, state, time, controls: await timeControls(example) };
  }

  async function timeExamples() {
    const rows = [];
    for (const example of document.querySelectorAll("live-example")) {
      rows.push(await timeExample(example));
    }
    return rows;
  }

  /** Runs an endless example, stops it, and times the way to another example's result. */
  async function stopThenRun(endless, other, after) {
    buttonOf(endless, "Run").click();
    await until(() => endless.dataset.state === "running");
    await pause(after);
    const began = performance.now();
    buttonOf(endless, "Stop").click();
    return (await run(other)) - began;
  }

  async function slide(example, moves) {
    const { change } = controls(example)[0];
    for (let turn = 0; turn < moves; turn++) await result(example, () => change(turn));
  }

  return { arrival, firstResult, follow, run, slide, stopThenRun, timeExamples };
})();
