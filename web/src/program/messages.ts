/** What the page and its worker send each other. */

export interface NamedFile {
  path: string;
  file: File;
}

export interface Request {
  module: WebAssembly.Module;
  words: string[];
  files: NamedFile[];
  /** The paths by whose reading progress is measured. */
  measured: string[];
}

export type Reply =
  | { type: "output"; text: string }
  | { type: "progress"; share: number }
  | { type: "exit"; status: number; errors: string };

/** The program's exit status for a command that could not be carried out. */
export const NOT_DONE = 2;
