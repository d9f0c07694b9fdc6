// Shows a glossary term's definition on hover, focus or tap. One tip serves every page.

const tip = Object.assign(document.createElement("div"), { id: "glass-tip", hidden: true });
tip.setAttribute("role", "tooltip");
document.body.append(tip);

const MARGIN = 8;
let explained = null;

function hide() {
  explained?.removeAttribute("aria-describedby");
  explained = null;
  tip.hidden = true;
}

function show(term) {
  hide();
  explained = term;
  term.setAttribute("aria-describedby", tip.id);
  tip.textContent = term.dataset.definition;
  tip.hidden = false;
  const word = term.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const fitsBelow = word.bottom + tip.offsetHeight < innerHeight;
  tip.style.left = `${scrollX + Math.max(MARGIN, Math.min(word.left, furthest))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? word.bottom : word.top - tip.offsetHeight)}px`;
}

function follow({ target, type }) {
  const term = target.closest?.(".glass-term");
  const heldByFocus = type === "mouseover" && explained === document.activeElement;
  if (term) show(term);
  else if (target !== tip && !heldByFocus) hide();
}

for (const type of ["mouseover", "focusin", "click"]) document.addEventListener(type, follow);
// On a phone it covers the next lines, and there is no pointer to move away.
tip.addEventListener("touchend", (event) => {
  if (event.cancelable) event.preventDefault();
  hide();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
for (const type of ["popstate", "resize"]) addEventListener(type, hide);
