import { h } from "../dom";
import type { LiveExample } from "../elements/example";
import type { ExampleSpec } from "../elements/example-request";
import { type LessonSettings, openLesson } from "../elements/lesson";
import { livePart } from "../elements/part";
import type { Step } from "./plan";

/** Shows the written code as examples, each needing those before it, and runs them. */
export function showSteps(
  host: HTMLElement,
  steps: Step[],
  settings: LessonSettings,
  options: { aboveLast: HTMLElement; namesOwnTable: boolean },
): void {
  const root = h("div");
  openLesson(root, settings);
  const examples = steps.map(({ id, title, about, code }, index) => {
    const spec: ExampleSpec = {
      code,
      needs: steps.slice(0, index).map((step) => step.id),
      files: {},
      quotes: [],
      layout: "last",
      events: [],
      author: "workbench",
      unshared: options.namesOwnTable,
    };
    root.append(h("h2", {}, title), h("p", {}, about));
    if (index === steps.length - 1) root.append(options.aboveLast);
    return root.appendChild(livePart("live-example", id, spec)) as LiveExample;
  });
  host.replaceChildren(root);
  for (const example of examples) example.enqueue(false);
}
