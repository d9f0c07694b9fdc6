import { button, download, h } from "../dom";
import { lessonOf } from "../elements/lesson";
import { fetchFromSite } from "../site";

/** The button that saves a lesson, with the reader's work, as a Jupyter notebook. */
export class NotebookDownload extends HTMLElement {
  private readonly status = h("span", { role: "status" });

  connectedCallback(): void {
    this.replaceChildren(
      button("Download as a notebook", () => void this.save()),
      this.status,
    );
  }

  private async save(): Promise<void> {
    const { name } = this.dataset;
    const lesson = lessonOf(this);
    this.status.textContent = "";
    try {
      const { notebookOf } = await import("./cells");
      const plan = await (await fetchFromSite(`assets/notebooks/${name}.json`)).json();
      const text = JSON.stringify(await notebookOf(plan, lesson), null, 1);
      const file = `${name?.split("/").at(-1)}.ipynb`;
      download(file, new Blob([text], { type: "application/x-ipynb+json" }));
    } catch (error) {
      this.status.textContent = `The notebook was not made. ${(error as Error).message}`;
    }
  }
}
