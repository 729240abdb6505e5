import type { Evidence } from './evidence.ts';

export interface LineReader {
  /** Gives true where the line is its alone, so that text quoted in a document opens no other format. */
  line(text: string): unknown;
  end(): void;
}

export interface Format {
  title: string;
  /** A line that only this format has. Its reader is given that line and all that follow. */
  opening: RegExp;
  /** Other text has such lines too, so its reader calls `recognise` once it is sure. */
  isTentative?: boolean;
  /** Its lines are given exactly as they are, at any length. */
  isDocument?: boolean;
  /** Finding nothing in it is an answer. */
  mayBeEmpty?: boolean;
  open(evidence: Evidence): LineReader;
}

/** A pattern that matches where any of these does, in any letter case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}
