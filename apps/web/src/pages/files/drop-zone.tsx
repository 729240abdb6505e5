import { type DragEvent, type ReactNode, useState } from 'react';
import './files.css';

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is listed a part at a time, until a part is empty.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (entries.length === 0) return files;
    for (const each of entries.filter(({ name }) => !name.startsWith('.')))
      files.push(...(await filesIn(each)));
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

export function DropZone({
  onFiles,
  children,
}: {
  onFiles(files: File[]): void;
  children: ReactNode;
}): ReactNode {
  const [isOver, setIsOver] = useState(false);
  function hover(event: DragEvent): void {
    event.preventDefault();
    setIsOver(event.type === 'dragover');
  }
  return (
    <label
      className={isOver ? 'drop-zone over' : 'drop-zone'}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={(event) => {
        hover(event);
        void droppedFiles(event.dataTransfer).then(onFiles);
      }}
    >
      <input
        type="file"
        multiple
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Choosing the same file again must count as a change.
          target.value = '';
        }}
      />
      <strong>Drop files or folders here, or choose files</strong>
      <small>{children}</small>
    </label>
  );
}
