import { currentPage } from "../work/place";
import { withOwnFiles } from "../workbench/attach";
import { ownPython, sandboxedPython } from ".";
import type { Job, Python, Status } from "./interface";

/**
 * The reader's own Python, but for jobs marked foreign, which go to a sandbox. The choice is made
 * as a job starts, from the same code that it runs, so code that arrives late cannot slip through.
 */
class GuardedPython implements Python {
  private readonly own = ownPython();
  private current = this.own;
  private sandbox: { page: string; python: Python; life: AbortController } | null = null;
  private readonly changes = new EventTarget();

  constructor() {
    this.own.watch(() => this.announce(), new AbortController().signal);
  }

  get status(): Status {
    return this.current.status;
  }

  watch(listener: (status: Status) => void, until: AbortSignal): void {
    this.changes.addEventListener("status", () => listener(this.status), { signal: until });
  }

  start(packs?: string[]): void {
    this.current.start(packs);
  }

  async run(job: Job, stop: AbortSignal): Promise<void> {
    // Code can leave things behind in its interpreter, so no sandbox serves a second page.
    if (this.sandbox?.page !== currentPage()) {
      this.sandbox?.life.abort();
      this.sandbox = null;
    }
    if (!job.foreign) return this.own.run(await withOwnFiles(job), stop);
    this.current = this.sandboxOfPage();
    this.current.start(job.packs);
    await this.current.run(job, stop);
    this.current = this.own;
    this.announce();
  }

  private sandboxOfPage(): Python {
    if (!this.sandbox) {
      const life = new AbortController();
      this.sandbox = { page: currentPage(), life, python: sandboxedPython(life.signal) };
      this.sandbox.python.watch(() => this.announce(), life.signal);
    }
    return this.sandbox.python;
  }

  private announce(): void {
    this.changes.dispatchEvent(new Event("status"));
  }
}

let guarded: Python | undefined;

/** What pages run on. There is one, as the reader's own Python has one scheduler. */
export function guardedPython(): Python {
  guarded ??= new GuardedPython();
  return guarded;
}
