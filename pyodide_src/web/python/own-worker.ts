/** What the script in the page's head shares with the main one. */

import { workerScript } from "./manifest";

/** Where the head leaves the worker that it started, for the main script to take. */
export const headStart = window as { pythonWorker?: Worker };

let script: string | undefined;

export function newWorker(name = ""): Worker {
  script ??= URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
  return new Worker(script, { type: "module", name });
}

/** Whether the reader has asked their browser to save data. Python then waits until they act. */
export function savingData(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  return connection?.saveData === true;
}
