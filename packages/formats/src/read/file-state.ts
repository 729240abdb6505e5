import { createHash } from 'node:crypto';
import { cutShort, plural } from '@gpuvitals/common';
import type { NodeRecord, Run } from '@gpuvitals/protocol';
import { showsFailure } from './failure.ts';
import { FILE_LIMITS } from './limits.ts';
import type { DecimalMark } from './numbers.ts';
import type { CreateSpool, Spool } from './spool.ts';
import type { DateOrder } from './times.ts';

export interface ReadOptions {
  /** How messages name the file. */
  name: string;
  /** For results that name no node or time themselves. */
  node?: string;
  timeMs?: number;
  /** The last resort for the node. Without it, a result that has none is an error. */
  assumedNode?: string;
  /** The last resort for the time. It never enters an id, so a copy of the file gives the same records. */
  savedAtMs: number;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** After unzipping. */
  maxBytes?: number;
  /** Without it, a history CSV of any length is held in memory. */
  createSpool?: CreateSpool;
}

export interface FileContents {
  name: string;
  /** The titles of the formats found in it. */
  formats: string[];
  records: NodeRecord[];
  /** The runs of a long history CSV, oldest first, which are not among `records`. */
  spooledRuns?: Spool<Run>;
  /** What could not be read, as `file:line: cause`. */
  errors: string[];
  /** It should not be stored as it is. One with errors is sound if it only has gaps, or if it shows a fault. */
  isDamaged: boolean;
  /** What was assumed, and gaps that the tool itself marked. */
  notes: string[];
  /** Some of its records have only the time at which it was saved. */
  isUndated: boolean;
  /** The same for the same text, read with the same options. */
  digest: string;
}

/** A file of which nothing could be read. */
export function unreadableFile(name: string, cause: string): FileContents {
  return {
    name,
    formats: [],
    records: [],
    errors: [`${name}: ${cause}`],
    isDamaged: true,
    notes: [],
    isUndated: false,
    digest: '',
  };
}

/** Keeps the first few messages and counts the rest, so that a damaged file cannot fill the memory. */
export class Messages {
  readonly #kept = new Map<string, { line?: number; lines: number }>();
  #more = 0;

  constructor(private readonly name: string) {}

  add(text: string, line?: number): void {
    const same = this.#kept.get(text);
    if (same) same.lines += line && line !== same.line ? 1 : 0;
    else if (this.#kept.size < FILE_LIMITS.messagesPerFile) this.#kept.set(text, { line, lines: 1 });
    else this.#more++;
  }

  list(): string[] {
    const messages = [...this.#kept].map(([text, { line, lines }]) => {
      const place = line ? `${this.name}:${line}` : this.name;
      return `${place}: ${text}${lines > 1 ? ` (${lines} such lines)` : ''}`;
    });
    return this.#more > 0 ? [...messages, `${this.name}: and ${this.#more} more`] : messages;
  }
}

/** What is gathered while one file is read. */
export class FileState {
  lineNumber = 0;
  isUndated = false;
  /** A result was there, and could not be read. */
  hasDamage = false;
  /** The lines that no reader took, and that tell of no failure. */
  unread?: { count: number; firstLine: number; firstText: string };
  readonly formats = new Set<string>();
  readonly records: NodeRecord[] = [];
  spooledRuns?: Spool<Run>;
  /** To tell what a file of no known format might be. */
  firstLines?: string[];
  readonly hash = createHash('sha256');
  readonly errors: Messages;
  readonly notes: Messages;
  /** How often each content has occurred: a repeated test may print the very same text. */
  readonly occurrences = new Map<string, number>();

  constructor(readonly options: ReadOptions) {
    this.errors = new Messages(options.name);
    this.notes = new Messages(options.name);
  }

  showsFailure(node?: string): boolean {
    return showsFailure(node ? this.records.filter(({ data }) => data.node === node) : this.records);
  }

  noteUnread(): void {
    if (!this.unread || this.formats.size === 0) return;
    const { count, firstLine, firstText } = this.unread;
    const others = count > 1 ? `, nor ${count > 2 ? 'were' : 'was'} ${plural(count - 1, 'later line')}` : '';
    this.notes.add(`${firstText} is in no known format and was not read${others}`, firstLine);
  }
}

/** A piece of a user's text, fit for a message. */
export function quote(text: string): string {
  return JSON.stringify(cutShort(text.trim(), 80));
}
