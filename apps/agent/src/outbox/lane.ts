import { appendFile, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '@gpuvitals/protocol';
import { syncFolder } from '../durable-file.ts';

/** A quarter of what a message may hold, so that a backlog passes through the server in small steps. */
const BATCH_BYTES = LIMITS.messageBytes / 4;

/** Records that are sent in one message, and forgotten together. */
export interface Batch {
  /** Each the JSON of one record. */
  lines: string[];
  forget: () => Promise<void>;
}

interface Segment {
  file: string;
  bytes: number;
  records: number;
  /** Takes no more records: it is being sent, or its last line may be torn. */
  sealed: boolean;
}

const bytesOf = (line: string): number => Buffer.byteLength(line) + 1;
const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

function hasRoom({ bytes, records }: Pick<Segment, 'bytes' | 'records'>, line: string): boolean {
  return records === 0 || (records < LIMITS.recordsPerMessage && bytes + bytesOf(line) <= BATCH_BYTES);
}

/** No part of a JSON object is JSON, so a torn line needs no checksum to be found. */
function isWhole(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}

async function readLines(file: string): Promise<string[]> {
  return (await readFile(file, 'utf8')).split('\n').filter(Boolean);
}

/**
 * A queue of JSON lines in a folder, a file a batch. Files are only appended to and deleted, with no locks
 * and no index, which is safe under SIGKILL and on network file systems. Calls must not overlap.
 */
export class Lane {
  /** Lines that are not on disk yet. While the disk refuses them, they are sent from here. */
  readonly unwritten = new Set<string>();
  private segments: Segment[] = [];
  private lastNumber = 0;

  constructor(
    private readonly folder: string,
    /** Whether a line must outlive a power cut, and not only a kill. */
    private readonly flush: boolean,
  ) {}

  get records(): number {
    return sum(this.segments.map(({ records }) => records)) + this.unwritten.size;
  }

  get diskBytes(): number {
    return sum(this.segments.map(({ bytes }) => bytes));
  }

  get memoryBytes(): number {
    return sum([...this.unwritten].map(bytesOf));
  }

  /** Takes up what an earlier agent left, and tells how many of those lines are torn. */
  async load(): Promise<number> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    let torn = 0;
    for (const name of (await readdir(this.folder)).filter((each) => /^\d+\.jsonl$/.test(each)).sort()) {
      const file = join(this.folder, name);
      const lines = await readLines(file);
      const records = lines.filter(isWhole).length;
      torn += lines.length - records;
      this.segments.push({ file, bytes: sum(lines.map(bytesOf)), records, sealed: true });
      this.lastNumber = Number.parseInt(name, 10);
    }
    return torn;
  }

  /** Moves the unwritten lines to the disk, and throws at the first that it refuses. */
  async write(): Promise<void> {
    for (const line of this.unwritten) {
      const last = this.segments.at(-1);
      const segment = last && !last.sealed && hasRoom(last, line) ? last : await this.startSegment();
      segment.sealed = true;
      try {
        await appendFile(segment.file, `${line}\n`, { mode: 0o600, flush: this.flush });
        if (this.flush && segment.records === 0) await syncFolder(this.folder);
      } catch (error) {
        if (segment.records === 0) await this.remove(segment);
        throw error;
      }
      Object.assign(segment, {
        sealed: false,
        bytes: segment.bytes + bytesOf(line),
        records: segment.records + 1,
      });
      this.unwritten.delete(line);
    }
  }

  /** The oldest records. They stay queued until the batch is forgotten. */
  async oldest(): Promise<Batch | undefined> {
    const [segment] = this.segments;
    if (!segment) return this.oldestUnwritten();
    segment.sealed = true;
    const lines = await readLines(segment.file).catch((error) => {
      if (error.code === 'ENOENT') return [];
      throw error;
    });
    return { lines: lines.filter(isWhole), forget: () => this.remove(segment) };
  }

  /** Deletes the oldest file, and tells how many records it held. */
  async dropOldestFile(): Promise<number> {
    const [segment] = this.segments;
    if (segment) await this.remove(segment);
    return segment?.records ?? 0;
  }

  private oldestUnwritten(): Batch | undefined {
    const lines: string[] = [];
    let bytes = 0;
    for (const line of this.unwritten) {
      if (!hasRoom({ bytes, records: lines.length }, line)) break;
      lines.push(line);
      bytes += bytesOf(line);
    }
    const forget = async (): Promise<void> => {
      for (const line of lines) this.unwritten.delete(line);
    };
    return lines.length > 0 ? { lines, forget } : undefined;
  }

  private async startSegment(): Promise<Segment> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const file = join(this.folder, `${String(++this.lastNumber).padStart(12, '0')}.jsonl`);
    const segment = { file, bytes: 0, records: 0, sealed: false };
    this.segments.push(segment);
    return segment;
  }

  private async remove(segment: Segment): Promise<void> {
    this.segments = this.segments.filter((each) => each !== segment);
    // A file that cannot be deleted is sent again by the next agent, which changes nothing.
    await rm(segment.file, { force: true }).catch(() => {});
  }
}
