// Instant navigation drops the keyboard's focus before the whole menu, and tells a screen reader
// nothing. Each page that arrives that way takes the focus on its heading.

addEventListener("DOMContentLoaded", () => {
  const first = document.querySelector("article");
  window.document$.subscribe(() => {
    const article = document.querySelector("article");
    const heading = article?.querySelector("h1");
    if (!heading || article === first || location.hash) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  });
});
