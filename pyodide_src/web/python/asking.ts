import type { Request, RunEvent } from "../protocol";
import type { Job } from "./interface";
import type { Scheduler, Ticket } from "./scheduler";

interface Asking extends Pick<Ticket, "owner" | "urgent">, Pick<Job, "foreign" | "edited"> {
  onProgress?(event: RunEvent & { type: "progress" }): void;
}

/** Runs a request and gives all its events at once. It waits for ever if the owner is cancelled. */
export function ask(scheduler: Scheduler, request: Request, asking: Asking): Promise<RunEvent[]> {
  const { owner, urgent, foreign, edited, onProgress } = asking;
  return new Promise((resolve) => {
    const begin = () => {
      let events: RunEvent[] = [];
      const onEvent = (event: RunEvent) => {
        if (event.type === "restart") events = [];
        else if (event.type === "progress") onProgress?.(event);
        else events.push(event);
        if (event.type === "end" || event.type === "error") resolve(events);
      };
      return { request, foreign, edited, onEvent };
    };
    scheduler.submit({ owner, urgent, begin });
  });
}
