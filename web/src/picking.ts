/** Getting files from the user: by dropping them anywhere, or from the browser's dialogs. */
import { button, h, messageOf, toast } from "./dom";
import type { NamedFile } from "./program/messages";

export type TakeFiles = (files: NamedFile[]) => void;

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.replace(/^\//, ""), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    // A folder is listed a hundred entries at a time.
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) return (await Promise.all(entries.map(filesUnder))).flat();
    entries.push(...more);
  }
}

/** What Chromium has beyond the standard types. */
interface Handles {
  getAsFileSystemHandle?: () => Promise<FileSystemHandle | null>;
}
type ListableFolder = FileSystemHandle & { values(): AsyncIterable<FileSystemHandle> };

async function filesOfHandle(handle: FileSystemHandle, path: string): Promise<NamedFile[]> {
  if (handle instanceof FileSystemFileHandle) return [{ path, file: await handle.getFile() }];
  const found: Promise<NamedFile[]>[] = [];
  for await (const child of (handle as ListableFolder).values())
    found.push(filesOfHandle(child, `${path}/${child.name}`));
  return (await Promise.all(found)).flat();
}

/** Chromium does not list a folder's entries for a page from file://, but does list its handle. */
async function droppedFolder(
  item: DataTransferItem & Handles,
  entry: FileSystemEntry,
): Promise<NamedFile[]> {
  const handle = await item.getAsFileSystemHandle?.();
  return handle ? filesOfHandle(handle, handle.name) : filesUnder(entry);
}

async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  const found = [...transfer.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return droppedFolder(item, entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

export function acceptDrops(take: TakeFiles): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", (event) => highlight(event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(false);
    droppedFiles(event.dataTransfer).then(take, (error: unknown) =>
      toast(`What was dropped cannot be read: ${messageOf(error)}`),
    );
  });
}

export function pickButton(
  label: string,
  kind: "files" | "folder",
  take: TakeFiles,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const input = h("input", { type: "file", multiple: "" });
  input.webkitdirectory = kind === "folder";
  input.onchange = () => {
    take(
      [...(input.files ?? [])].map((file) => ({
        path: file.webkitRelativePath || file.name,
        file,
      })),
    );
    input.value = "";
  };
  return button(label, () => input.click(), attributes);
}
