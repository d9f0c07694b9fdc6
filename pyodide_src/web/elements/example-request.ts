import type { BakedPlayer } from "../output/view";
import type { RunEvent } from "../protocol";
import type { Attachment, Job } from "../python/interface";
import { fetchFromSite } from "../site";
import type { LiveExample } from "./example";

export interface ExampleSpec {
  code: string;
  /** All the examples that it stands on, in page order. */
  needs: string[];
  files: Record<string, { hash: string; address: string }>;
  quotes: string[];
  /** Where the code goes: above the result, below it, beside it if there is room, or folded away. */
  layout: "first" | "last" | "beside" | "folded";
  /** The baked run. */
  events: RunEvent[];
  /** Who wrote the code, if not the lesson's author. */
  author?: string;
  /** The code names the reader's file and its columns, which must not go into a link. */
  unshared?: boolean;
}

/** Everything that goes into a run of an example, as the page now shows it. */
export function requestFor(example: LiveExample): Omit<Job, "onEvent"> {
  const { lesson, spec } = example;
  const files = Object.entries(spec.files);
  const attachments = files.map(([, { hash, address }]): Attachment => {
    return { hash, load: async () => (await fetchFromSite(`${address}?${hash}`)).arrayBuffer() };
  });
  return {
    attachments,
    foreign: example.draft.usesForeign,
    edited: [...example.chain, ...lesson.editedBoxes].some(({ draft }) => draft.edited),
    request: {
      kind: "example",
      chain: example.chain.map(({ id, draft }) => ({ id, code: draft.code, inputs: draft.inputs })),
      edits: Object.fromEntries(lesson.editedBoxes.map(({ id, draft }) => [id, draft.code])),
      files: Object.fromEntries(files.map(([name, { hash }]) => [name, `/files/${hash}`])),
      quotes: spec.quotes,
      needed: lesson.dependantsOf(example.id).length > 0,
    },
  };
}

/** A baked player's frames. A run can forge any event, so only the page's own addresses count. */
export async function fetchFrames({ events }: ExampleSpec, address: string): Promise<RunEvent[]> {
  const baked = events.some(
    (event) => event.type === "player" && (event.baked as BakedPlayer)?.address === address,
  );
  return baked ? (await fetchFromSite(address)).json() : [];
}
