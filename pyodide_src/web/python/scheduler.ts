import type { Job, Python } from "./interface";

/** A run this young is left to finish, so that a drag keeps redrawing. */
const GRACE_MS = 250;
/** On a slow device an owner's runs get twice as long as its last one took, up to this. */
const LONGEST_GRACE_MS = 1500;
/** Time for one result to be painted before the next run takes the processor. */
const PAINT_MS = 30;

export interface Ticket {
  /** Whose run this is. An owner's newer ticket replaces its older one. */
  owner: object;
  /** What the reader just asked for goes first, and cuts a slow run short. */
  urgent: boolean;
  /** Called when the run starts, so that it takes the latest code and inputs. */
  begin(): Job;
  /** Called when the run is cut short for another owner's. It begins again afterwards. */
  postponed?(): void;
}

interface Running {
  ticket: Ticket;
  stop: AbortController;
  since: number;
}

/** Decides whose run one interpreter does next. */
export class Scheduler {
  private waiting: Ticket[] = [];
  private running: Running | null = null;
  private lastUrgent = Number.NEGATIVE_INFINITY;
  private lastEnded = Number.NEGATIVE_INFINITY;
  private timer = 0;
  private readonly lastDuration = new WeakMap<object, number>();

  constructor(private readonly python: Python) {
    python.watch(() => this.advance(), new AbortController().signal);
  }

  submit(ticket: Ticket): void {
    const replaced = this.waiting.find((each) => each.owner === ticket.owner);
    this.waiting = this.waiting.filter((each) => each !== replaced);
    if (ticket.urgent || replaced?.urgent) {
      this.waiting.unshift({ ...ticket, urgent: true });
      this.lastUrgent = performance.now();
    } else this.waiting.push(ticket);
    if (ticket.urgent || this.python.status.state === "idle") this.python.start();
    this.advance();
  }

  cancel(owner: object): void {
    this.waiting = this.waiting.filter((each) => each.owner !== owner);
    if (this.running?.ticket.owner === owner) this.running.stop.abort();
    // The timer may have been set for this owner's ticket.
    this.advance();
  }

  isWaiting(owner: object): boolean {
    return this.waiting.some((each) => each.owner === owner);
  }

  private advance(): void {
    clearTimeout(this.timer);
    const next = this.waiting[0];
    if (!next) return;
    const { running } = this;
    if (running) {
      if (next.urgent || this.isWaiting(running.ticket.owner)) {
        this.after(running.since + this.graceFor(running.ticket, next), () =>
          this.cutShort(running),
        );
      }
    } else if (this.python.status.state === "ready") {
      // Follow-on runs wait for a pause in the reader's input.
      const pause = Math.max(this.lastUrgent + GRACE_MS, this.lastEnded + PAINT_MS);
      this.after(next.urgent ? 0 : pause, () => void this.start(next));
    }
  }

  private graceFor({ owner }: Ticket, next: Ticket): number {
    const usual = 2 * (this.lastDuration.get(owner) ?? 0);
    const steady = owner === next.owner && usual < LONGEST_GRACE_MS;
    return steady ? Math.max(usual, GRACE_MS) : GRACE_MS;
  }

  private after(time: number, action: () => void): void {
    const wait = time - performance.now();
    if (wait > 0) this.timer = window.setTimeout(action, wait);
    else action();
  }

  private cutShort({ ticket, stop }: Running): void {
    if (stop.signal.aborted) return;
    stop.abort();
    if (this.isWaiting(ticket.owner)) return;
    const behindUrgent = this.waiting.filter((each) => each.urgent).length;
    this.waiting.splice(behindUrgent, 0, { ...ticket, urgent: false });
    ticket.postponed?.();
  }

  private async start(ticket: Ticket): Promise<void> {
    this.waiting.shift();
    const stop = new AbortController();
    const since = performance.now();
    this.running = { ticket, stop, since };
    try {
      await this.python.run(ticket.begin(), stop.signal);
      if (!stop.signal.aborted) this.lastDuration.set(ticket.owner, performance.now() - since);
    } finally {
      this.running = null;
      this.lastEnded = performance.now();
      this.advance();
    }
  }
}

const schedulers = new WeakMap<Python, Scheduler>();

export function schedulerOf(python: Python): Scheduler {
  const scheduler = schedulers.get(python) ?? new Scheduler(python);
  schedulers.set(python, scheduler);
  return scheduler;
}
