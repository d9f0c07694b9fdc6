const tasks: (() => void)[] = [];

/**
 * About as long as a cached Python takes to start, on the cores that also draw the page. A device
 * that was slow to reach this script will be slow at that too.
 */
const HEAD_START_MS = Math.min(Math.max(1500, 3 * performance.now()), 10_000);

/** Like `inTurn`, but early in a visit the task waits until its element is on the screen. */
export function whenSeen(element: Element, task: () => void, unless: AbortSignal): void {
  const observer = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && go());
  const go = afterHeadStart(task, unless, () => observer.disconnect());
  observer.observe(element);
}

/** Like `inTurn`, but early in a visit the task waits until the reader reaches for its element. */
export function whenReached(element: Element, task: () => void, unless: AbortSignal): void {
  const listening = new AbortController();
  const go = afterHeadStart(task, unless, () => listening.abort());
  element.addEventListener("pointerover", go, { signal: listening.signal });
  addEventListener("keydown", go, { signal: listening.signal });
}

/** Returns a function that ends the wait early. */
function afterHeadStart(task: () => void, unless: AbortSignal, stopWatching: () => void) {
  const go = () => {
    clearTimeout(timer);
    stopWatching();
    inTurn(task, unless);
  };
  const timer = setTimeout(go, HEAD_START_MS - performance.now());
  return go;
}

/** Does page set-up a piece at a time, in order, so that painting and scrolling get their turns. */
export function inTurn(task: () => void, unless: AbortSignal): void {
  tasks.push(() => unless.aborted || task());
  if (tasks.length === 1) setTimeout(next);
}

function next(): void {
  try {
    tasks[0]?.();
  } finally {
    tasks.shift();
    if (tasks.length) setTimeout(next);
  }
}
