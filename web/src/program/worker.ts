/** The Web Worker in which the program runs, so that the page stays responsive. */
import { NOT_DONE, type NamedFile, type Reply, type Request } from "./messages";
import { runProgram, type Source } from "./run";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read of a file is a round trip to the browser, so it reads ahead: a little at the start,
 * where a file may only be peeked at, and then much. */
const FIRST_READ_BYTES = 1 << 16;
const READ_BYTES = 1 << 22;
const PROGRESS_MILLISECONDS = 100;

function reply(message: Reply): void {
  self.postMessage(message);
}

/** Holds the part of one file that was read last. */
class ReadAhead {
  private file: File | null = null;
  private offset = 0;
  private bytes = new Uint8Array();

  read(file: File, offset: number, size: number): Uint8Array {
    const end = Math.min(offset + size, file.size);
    if (offset >= end) return new Uint8Array();
    if (file !== this.file || offset < this.offset || end > this.offset + this.bytes.length) {
      const isInOrder = file === this.file && offset >= this.offset;
      const ahead = Math.max(size, isInOrder ? READ_BYTES : FIRST_READ_BYTES);
      const part = file.slice(offset, offset + ahead);
      this.bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
      this.file = file;
      this.offset = offset;
    }
    return this.bytes.subarray(offset - this.offset, end - this.offset);
  }
}

function sourcesOf(files: NamedFile[], measured: Set<string>): Source[] {
  const reader = new ReadAhead();
  const total = files.reduce(
    (sum, { path, file }) => sum + (measured.has(path) ? file.size : 0),
    0,
  );
  let done = 0;
  let reported = performance.now();
  return files.map(({ path, file }) => ({
    path,
    size: file.size,
    modified: file.lastModified,
    read(offset, size) {
      const bytes = reader.read(file, offset, size);
      if (measured.has(path)) done += bytes.length;
      if (total > 0 && performance.now() - reported > PROGRESS_MILLISECONDS) {
        reported = performance.now();
        reply({ type: "progress", share: Math.min(done / total, 1) });
      }
      return bytes;
    },
  }));
}

async function serve({ module, words, files, measured }: Request): Promise<void> {
  let errors = "";
  let status = NOT_DONE;
  try {
    status = await runProgram(module, words, sourcesOf(files, new Set(measured)), {
      output: (text) => reply({ type: "output", text }),
      errors: (text) => (errors += text),
    });
  } catch (error) {
    errors += `The program stopped: ${String(error)}`;
  }
  reply({ type: "exit", status, errors });
}

self.onmessage = (event: MessageEvent<Request>) => void serve(event.data);
