import { h } from "../dom";

/** A file input that also takes files dropped on it. */
export function filePicker(
  label: string,
  multiple: boolean,
  onFiles: (files: File[]) => void,
): HTMLElement {
  const input = h("input", { type: "file", multiple });
  // The input itself lies unseen over the zone: it would go on saying "No file chosen".
  const choose = h("span", { class: "live-button", "aria-hidden": "true" }, "Choose…");
  const zone = h("label", { class: "work-drop" }, h("span", {}, label), choose, input);
  input.addEventListener("change", () => {
    onFiles([...(input.files ?? [])]);
    // Otherwise choosing the same file again would do nothing.
    input.value = "";
  });
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });
  return zone;
}
