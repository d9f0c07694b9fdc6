/**
 * Keeps a finger's moves from the browser while `dragging`. `touch-action` is not enough: Chromium
 * still ends a quick drag in an unseen fling, and spends the reader's next tap on stopping it.
 */
export function claimTouches(element: Element, dragging: () => unknown): void {
  const claim = (event: Event) => dragging() && event.cancelable && event.preventDefault();
  element.addEventListener("touchmove", claim, { passive: false });
}
