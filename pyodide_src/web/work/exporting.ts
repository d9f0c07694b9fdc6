/** The form that writes all work to one file. */

import { download, h } from "../dom";
import { LONGEST_NAME, writeArchive } from "./archive";
import "./pages.css";
import { allParts, unreadable } from "./store";

export function mount(host: HTMLElement): void {
  const name = h("input", { type: "text", autocomplete: "name", maxlength: LONGEST_NAME });
  const status = h("p", { role: "status" });
  const form = h(
    "form",
    { class: "work-row" },
    h("label", { class: "work-field" }, "Your name, if you are handing in", name),
    h("button", { class: "live-button live-primary" }, "Export"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const reader = name.value.trim();
    const words = reader.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const file = `${["glassml-work", ...words].join("-").slice(0, 60)}.json`;
    const text = writeArchive(reader, allParts(), unreadable());
    download(file, new Blob([text], { type: "application/json" }));
    status.textContent = `Look for ${file} among your downloads.`;
  });
  host.replaceChildren(form, status);
}
