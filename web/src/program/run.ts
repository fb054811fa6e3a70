/** Runs the WASI build once, over files that it can only read. */
import { Directory, Fd, Inode, PreopenDirectory, WASI, wasi } from "@bjorn3/browser_wasi_shim";

/** A file's content, which is read only when the program asks for it. */
export interface Source {
  path: string;
  size: number;
  /** Unix time, in milliseconds. */
  modified: number;
  read(offset: number, size: number): Uint8Array;
}

type Read = ReturnType<Fd["fd_read"]>;

class SourceFile extends Inode {
  constructor(readonly source: Source) {
    super();
  }

  path_open(): ReturnType<Inode["path_open"]> {
    return { ret: wasi.ERRNO_SUCCESS, fd_obj: new OpenSource(this) };
  }

  stat(): wasi.Filestat {
    const stat = new wasi.Filestat(this.ino, wasi.FILETYPE_REGULAR_FILE, BigInt(this.source.size));
    stat.mtim = BigInt(Math.max(Math.floor(this.source.modified), 0)) * 1_000_000n;
    return stat;
  }
}

class OpenSource extends Fd {
  private position = 0n;

  constructor(private readonly file: SourceFile) {
    super();
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_REGULAR_FILE, 0) };
  }

  override fd_filestat_get(): ReturnType<Fd["fd_filestat_get"]> {
    return { ret: wasi.ERRNO_SUCCESS, filestat: this.file.stat() };
  }

  override fd_pread(size: number, offset: bigint): Read {
    try {
      return { ret: wasi.ERRNO_SUCCESS, data: this.file.source.read(Number(offset), size) };
    } catch {
      // A browser refuses a file that was changed or removed after it was picked.
      return { ret: wasi.ERRNO_IO, data: new Uint8Array() };
    }
  }

  override fd_read(size: number): Read {
    const read = this.fd_pread(size, this.position);
    this.position += BigInt(read.data.length);
    return read;
  }
}

/** The shim's own standard output passes for a terminal, which would bring colours and a bar. */
class Pipe extends Fd {
  private readonly decoder = new TextDecoder();

  constructor(private readonly take: (text: string) => void) {
    super();
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_UNKNOWN, 0) };
  }

  override fd_write(data: Uint8Array): ReturnType<Fd["fd_write"]> {
    this.take(this.decoder.decode(data, { stream: true }));
    return { ret: wasi.ERRNO_SUCCESS, nwritten: data.length };
  }
}

function folderOf(sources: Source[]): Map<string, Inode> {
  const root = new Map<string, Inode>();
  for (const source of sources) {
    const names = source.path.split("/");
    let contents = root;
    for (const name of names.slice(0, -1)) {
      const known = contents.get(name);
      const folder = known instanceof Directory ? known : new Directory([]);
      contents.set(name, folder);
      contents = folder.contents;
    }
    contents.set(names.at(-1) ?? "", new SourceFile(source));
  }
  return root;
}

export interface Streams {
  output: (text: string) => void;
  errors: (text: string) => void;
}

/** Returns the exit status. */
export async function runProgram(
  module: WebAssembly.Module,
  words: string[],
  sources: Source[],
  streams: Streams,
): Promise<number> {
  const args = ["ticktrace", ...words];
  const descriptors = [
    new Pipe(() => undefined),
    new Pipe(streams.output),
    new Pipe(streams.errors),
    new PreopenDirectory("/", folderOf(sources)),
  ];
  const system = new WASI(args, [], descriptors, { debug: false });
  // The shim sizes the arguments in UTF-16 units, which is too small for a name that is not ASCII.
  system.wasiImport.args_sizes_get = (countAddress: number, sizeAddress: number): number => {
    const memory = new DataView(system.inst.exports.memory.buffer);
    memory.setUint32(countAddress, args.length, true);
    memory.setUint32(sizeAddress, new TextEncoder().encode(args.join(" ")).length + 1, true);
    return wasi.ERRNO_SUCCESS;
  };
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: system.wasiImport,
  });
  return system.start(instance as unknown as Parameters<WASI["start"]>[0]);
}
