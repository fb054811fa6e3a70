/** The page's way to run the program. */
import { embeddedBytes, embeddedText } from "../embedded";
import { NOT_DONE, type NamedFile, type Reply, type Request } from "./messages";

export interface Job {
  words: string[];
  files: NamedFile[];
  measured?: string[];
  signal?: AbortSignal;
  /** Takes the output as it comes, in whole lines. */
  onLines?: (text: string) => void;
  onProgress?: (share: number) => void;
}

export class Program {
  private readonly module = embeddedBytes("program").then((bytes) => WebAssembly.compile(bytes));
  private readonly script = embeddedText("worker").then((code) =>
    URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
  );
  private readonly idle: Worker[] = [];

  /** Gives the output. Rejects with the program's message if the command could not be carried out,
   * and with the signal's reason if that cancels it. */
  async run(job: Job): Promise<string> {
    const [module, script] = await Promise.all([this.module, this.script]);
    job.signal?.throwIfAborted();
    const worker = this.idle.pop() ?? new Worker(script);
    return new Promise((resolve, reject) => {
      let output = "";
      let unfinishedLine = "";
      const cancel = (): void => {
        worker.onmessage = null;
        worker.terminate();
        reject(job.signal?.reason as Error);
      };
      job.signal?.addEventListener("abort", cancel);
      worker.onerror = (event) =>
        reject(new Error(`The program cannot run here: ${event.message}`));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.type === "progress") {
          job.onProgress?.(data.share);
        } else if (data.type === "output" && job.onLines) {
          const text = unfinishedLine + data.text;
          const end = text.lastIndexOf("\n") + 1;
          unfinishedLine = text.slice(end);
          job.onLines(text.slice(0, end));
        } else if (data.type === "output") {
          output += data.text;
        } else {
          job.signal?.removeEventListener("abort", cancel);
          this.idle.push(worker);
          if (data.status < NOT_DONE) resolve(output);
          else reject(new Error(data.errors.replace(/^ticktrace: |^Try '.*/gm, "").trim()));
        }
      };
      const { words, files, measured = [] } = job;
      worker.postMessage({ module, words, files, measured } satisfies Request);
    });
  }
}
