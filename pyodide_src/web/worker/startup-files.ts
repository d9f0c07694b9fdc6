import { download, type Listener, onTheLine, Progress } from "./download";
import type { Start, StartupName } from "./messages";

export interface StartupFiles {
  bytes(name: StartupName): Promise<ArrayBuffer>;
  compiled: Promise<WebAssembly.Module>;
}

/** Asking for the next file this many bytes early hides its latency. More would delay this one. */
const OVERLAP = 150_000;

/** Gets the files in the order of their use, so that Python starts while the rest still arrive. */
export function startupFiles(
  start: Start,
  report: (loaded: number, total: number) => void,
): StartupFiles {
  const { contents, files } = start;
  if (contents) {
    return { bytes: async (name) => contents[name], compiled: WebAssembly.compile(contents.wasm) };
  }
  const progress = new Progress(Object.values(files), report);
  const arrivals = new Map<StartupName, Promise<ArrayBuffer>>();

  /** Resolves when the file has nearly arrived. */
  const fetchFile = (name: StartupName, after?: Promise<unknown>, listener?: Listener) =>
    new Promise<void>((nearlyDone) => {
      const file = files[name];
      const note = (loaded: number) => {
        progress.note(file, loaded);
        if (onTheLine(file, file.size - loaded) < OVERLAP) nearlyDone();
      };
      const begin = () => download(file, { ...listener, progress: note });
      arrivals.set(name, after ? after.then(begin) : begin());
    });
  const bytes = (name: StartupName) => arrivals.get(name) as Promise<ArrayBuffer>;

  // Only a module compiled straight from its response is kept by the browser for the next visit.
  let streamed: Promise<WebAssembly.Module | null> | undefined;
  const response = (wasm: Response) => {
    streamed = WebAssembly.compileStreaming(wasm).catch(() => null);
  };
  const first = [fetchFile("loader"), fetchFile("glue"), fetchFile("python")];
  if (start.compiled) progress.note(files.wasm, files.wasm.size);
  else first.push(fetchFile("wasm", undefined, { response }));
  const numpy = fetchFile("numpy", Promise.all(first));
  fetchFile("extras", numpy);
  fetchFile("course", numpy);

  // Streaming is refused when a host does not know the type of .wasm files.
  const compile = async (wasm: ArrayBuffer) => (await streamed) ?? WebAssembly.compile(wasm);
  const compiled = start.compiled ? Promise.resolve(start.compiled) : bytes("wasm").then(compile);
  return { bytes, compiled };
}
