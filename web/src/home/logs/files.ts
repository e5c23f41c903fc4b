/** A file with its path from the folder that was chosen. */
export interface Found {
  path: string;
  file: File;
}

const isHidden = (path: string) => path.split("/").some((name) => name.startsWith("."));

export function chosenFiles(files: File[]): Found[] {
  return files
    .map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name }))
    .filter(({ path }) => !isHidden(path));
}

/** What was dropped, with all the files in and below its folders. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Found[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles([...files]);
  const found = (await Promise.all(entries.map(filesUnder))).flat();
  // The name of a lone folder would be in every path.
  return entries.length > 1 ? found : found.map(({ file, path }) => ({ file, path: path.replace(/^[^/]*\//, "") }));
}

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  if (isHidden(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}
