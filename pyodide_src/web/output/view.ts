import { Arrays } from "../arrays";
import { Figure } from "../figures/figure";
import type { Drawing, Hands } from "../figures/interface";
import { Player } from "../figures/player";
import type { RunEvent } from "../protocol";
import { appendText, downloadBlock, errorBlock, tableBlock, textBlock } from "./blocks";
import "./output.css";

/** Events wait this long, so that a short run is drawn all at once. */
const GATHER_MS = 80;

type Block =
  | { type: "text" | "table" | "download" | "error"; element: HTMLElement }
  | { type: "figure"; element: HTMLElement; view: Figure }
  | { type: "player"; element: HTMLElement; view: Player };

export interface BakedPlayer {
  frame: Drawing;
  count: number;
  address: string;
}

/** Draws runs one over another: each figure stays until the next run's takes its place. */
export class OutputView {
  private readonly arrays = new Arrays();
  private blocks: Block[] = [];
  /** The blocks before this index belong to the current run. */
  private drawn = 0;
  private pending: RunEvent[] = [];
  private timer = 0;
  private player: Player | null = null;

  /** `fetchBaked` gives the events at a baked player's address. */
  constructor(
    readonly element: HTMLElement,
    private readonly hands: Hands = { report: () => {}, latest: () => undefined },
    private readonly fetchBaked: (address: string) => Promise<RunEvent[]> = async () => [],
  ) {}

  /** Draws a run that has already ended. */
  show(events: RunEvent[]): void {
    this.begin();
    this.pending = [...events];
    this.finish(true);
  }

  begin(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.pending = [];
    this.drawn = 0;
    this.closePlayer();
    this.arrays.beginRun();
  }

  add(event: RunEvent): void {
    this.pending.push(event);
    this.timer ||= window.setTimeout(() => {
      // Streaming output must not pull the page up while it replaces a longer result.
      this.element.style.minHeight ||= `${this.element.offsetHeight}px`;
      this.flush();
    }, GATHER_MS);
  }

  /** Ends a run. One that was cut short keeps the figures it did not reach, dimmed. */
  finish(complete: boolean): void {
    this.flush();
    this.closePlayer();
    const left = this.blocks.splice(this.drawn);
    for (const block of left) {
      if (complete || !("view" in block)) discard(block);
      else {
        block.element.classList.add("live-stale");
        this.blocks.push(block);
      }
    }
    // An error goes below any dimmed figures, so that a handle does not move under the pointer.
    const at = this.blocks.findIndex((block) => block.type === "error");
    for (const error of at < 0 ? [] : this.blocks.splice(at, 1)) {
      this.blocks.push(error);
      this.element.append(error.element);
    }
    this.element.style.minHeight = "";
  }

  /** Puts the figures' handles where the inputs now are. */
  redraw(): void {
    for (const block of this.blocks) if ("view" in block) block.view.redraw();
  }

  destroy(): void {
    this.begin();
    for (const block of this.blocks.splice(0)) discard(block);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.blocks.length) this.element.replaceChildren();
    for (const event of this.pending.splice(0)) this.draw(event);
  }

  private draw(event: RunEvent): void {
    switch (event.type) {
      case "array":
        this.arrays.add(event);
        break;
      case "text": {
        const last = this.blocks[this.drawn - 1];
        const block =
          last?.type === "text" ? last : this.place({ type: "text", element: textBlock() });
        appendText(block.element, event.stream, event.text);
        break;
      }
      case "table":
        this.place({ type: "table", element: tableBlock(event) });
        break;
      case "download":
        this.place({ type: "download", element: downloadBlock(this.arrays.resolve(event)) });
        break;
      case "error":
        this.place({ type: "error", element: errorBlock(event) });
        break;
      case "figure":
        this.viewOf("figure", Figure).draw(this.arrays.resolve(event));
        break;
      case "player":
        this.openPlayer(this.arrays.resolve(event));
        break;
      case "frame":
        this.player?.add(this.arrays.resolve(event));
        break;
    }
  }

  private openPlayer(settings: RunEvent & { type: "player" }): void {
    this.closePlayer();
    const player = this.viewOf("player", Player);
    player.begin(settings);
    const baked = settings.baked as BakedPlayer | undefined;
    if (baked) player.preview(baked.frame, baked.count, () => this.framesAt(baked.address));
    else this.player = player;
  }

  private closePlayer(): void {
    this.player?.finish();
    this.player = null;
  }

  private async framesAt(address: string): Promise<Drawing[]> {
    const events = await this.fetchBaked(address);
    const arrays = new Arrays();
    for (const event of events) if (event.type === "array") arrays.add(event);
    return arrays.resolve(events.filter((event) => event.type === "frame"));
  }

  /** The last run's next view of this type, or else a new one. */
  private viewOf<View extends Figure | Player>(
    type: "figure" | "player",
    Kind: new (hands: Hands) => View,
  ): View {
    const index = this.blocks.findIndex((block, at) => at >= this.drawn && block.type === type);
    const old = this.blocks[index];
    if (!old || !("view" in old)) {
      const view = new Kind(this.hands);
      this.place({ type, element: view.element, view } as Block);
      return view;
    }
    for (const passed of this.blocks.splice(this.drawn, index - this.drawn)) discard(passed);
    this.drawn++;
    old.element.classList.remove("live-stale");
    return old.view as View;
  }

  private place(block: Block): Block {
    const old = this.blocks[this.drawn];
    const replaces = old?.type === block.type;
    this.element.insertBefore(block.element, old?.element ?? null);
    this.blocks.splice(this.drawn++, replaces ? 1 : 0, block);
    if (replaces) discard(old);
    return block;
  }
}

function discard(block: Block): void {
  if ("view" in block) block.view.destroy();
  block.element.remove();
}
