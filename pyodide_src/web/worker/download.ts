/** The one way that a file of the runtime is fetched, in the page and in the worker alike. */

export interface RuntimeFile {
  /** The name in it ends in the start of the file's SHA-256. */
  url: string;
  size: number;
  /** Its size once the host has compressed it, where that is much less. */
  gzipped?: number;
}

export interface Listener {
  /** Called with the number of bytes that have arrived so far. */
  progress?(loaded: number): void;
  /** Called with the response before it is read, once for each attempt. */
  response?(response: Response): void;
}

const STALL_SECONDS = 15;
const REPORT_MS = 150;

const TRY_AGAIN = "Check your connection and try again.";
const CAUSES = {
  unreachable: `could not be reached. ${TRY_AGAIN}`,
  stalled: `stopped arriving. ${TRY_AGAIN}`,
  short: `was cut short. ${TRY_AGAIN}`,
  damaged: "arrived damaged. Try again.",
  refused: "was refused by the server. Try again in a moment.",
  missing:
    "is missing from the site, which may have been updated since you opened it. " +
    "Reload the page: your work is kept.",
};

export class DownloadError extends Error {
  constructor(
    { url }: RuntimeFile,
    readonly reason: keyof typeof CAUSES,
  ) {
    super(`A file that Python needs (${url.split("/").at(-1)}) ${CAUSES[reason]}`);
  }
}

/** Returns a file's checked bytes, from the browser's cache however old they are there. */
export async function download(file: RuntimeFile, listener: Listener = {}): Promise<ArrayBuffer> {
  try {
    return await attempt(file, "force-cache", listener);
  } catch (error) {
    if (error instanceof DownloadError && error.reason === "stalled") throw error;
    // The cache keeps bad answers as faithfully as good ones.
    return attempt(file, "reload", listener);
  }
}

/** Adds up the progress of several downloads, in about the bytes that cross the line. */
export class Progress {
  private readonly loaded = new Map<RuntimeFile, number>();
  private readonly total: number;
  private pending?: ReturnType<typeof setTimeout>;

  constructor(
    files: RuntimeFile[],
    private readonly report: (loaded: number, total: number) => void,
  ) {
    this.total = files.reduce((sum, file) => sum + onTheLine(file, file.size), 0);
  }

  note(file: RuntimeFile, loaded: number): void {
    this.loaded.set(file, onTheLine(file, loaded));
    // Each report repaints the page, which takes processor time from Python's start.
    if (this.sum < this.total) this.pending ??= setTimeout(() => this.reportNow(), REPORT_MS);
    else this.reportNow();
  }

  private get sum(): number {
    return [...this.loaded.values()].reduce((sum, loaded) => sum + loaded, 0);
  }

  private reportNow(): void {
    clearTimeout(this.pending);
    this.pending = undefined;
    this.report(this.sum, this.total);
  }
}

/** Returns about how many bytes cross the line for so many of a file's. */
export function onTheLine({ size, gzipped }: RuntimeFile, bytes: number): number {
  return Math.round((bytes * (gzipped ?? size)) / size);
}

async function attempt(file: RuntimeFile, cache: RequestCache, listener: Listener) {
  const giveUp = new AbortController();
  // Ticks are counted, not seconds, so that time spent running Python is not taken for a stall.
  let quietTicks = 0;
  const watchdog = setInterval(() => ++quietTicks >= STALL_SECONDS && giveUp.abort(), 1000);
  let response: Response | undefined;
  try {
    response = await fetch(file.url, { cache, signal: giveUp.signal, priority: "low" });
    if (!response.ok)
      throw new DownloadError(file, response.status === 404 ? "missing" : "refused");
    const reader = (listener.response ? response.clone() : response).body?.getReader();
    listener.response?.(response);
    const bytes = new Uint8Array(file.size);
    let loaded = 0;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      if (loaded + part.value.length > file.size) throw new DownloadError(file, "damaged");
      bytes.set(part.value, loaded);
      loaded += part.value.length;
      quietTicks = 0;
      listener.progress?.(loaded);
    }
    if (loaded < file.size) throw new DownloadError(file, "short");
    if (!(await matchesName(file, bytes.buffer))) throw new DownloadError(file, "damaged");
    return bytes.buffer;
  } catch (error) {
    const stalled = giveUp.signal.aborted;
    giveUp.abort();
    if (error instanceof DownloadError) throw error;
    throw new DownloadError(file, stalled ? "stalled" : response ? "short" : "unreachable");
  } finally {
    clearInterval(watchdog);
  }
}

async function matchesName({ url }: RuntimeFile, bytes: ArrayBuffer): Promise<boolean> {
  // A site served over plain HTTP has no digests. There the size has to do.
  if (!isSecureContext) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 6);
  return url.includes(Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join(""));
}
