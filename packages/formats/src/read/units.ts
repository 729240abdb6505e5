import { InputError } from '@gpuvitals/protocol';
import { quote } from './file-state.ts';

/** A unit as a multiple of one that we store. */
export interface Scale {
  base: string;
  factor: number;
}

const PREFIXES: Record<string, number> = {
  ...{ '': 1, k: 1e3, m: 1e6, g: 1e9, t: 1e12, p: 1e15 },
  ...{ ki: 2 ** 10, mi: 2 ** 20, gi: 2 ** 30, ti: 2 ** 40 },
};
const TIMES: [spelling: RegExp, seconds: number][] = [
  [/^(ns|nsecs?|nanoseconds?)$/, 1e-9],
  [/^([uµμ]s|[uµμ]secs?|microseconds?)$/, 1e-6],
  [/^(ms|msecs?|milliseconds?)$/, 1e-3],
  [/^(s|secs?|seconds?)$/, 1],
  [/^(mins?|minutes?)$/, 60],
  [/^(h|hours?)$/, 3600],
];

export function scaleOf(typed: string): Scale {
  const unit = typed
    .toLowerCase()
    .replaceAll(' ', '')
    .replace(/\/(sec|seconds?)$/, '/s');
  const seconds = TIMES.find(([spelling]) => spelling.test(unit))?.[1];
  if (seconds) return { base: 's', factor: seconds };

  const [rate, prefix = '', what = ''] =
    /^([kmgt]i?|p)?(b\/s|bytes?\/s|bits?\/s|bps|flops?(?:\/s)?)$/.exec(unit) ?? [];
  if (!rate) return { base: unit === 'ratio' || unit === 'count' ? unit : typed, factor: 1 };
  const multiple = PREFIXES[prefix] ?? 1;
  if (what.startsWith('flop')) return { base: 'TFLOP/s', factor: multiple / 1e12 };
  // A small b means bits only beside a capital: gb/s is what a change of letter case leaves of GB/s.
  const isBits = what.startsWith('bit') || /^[KMGT]i?b(\/s|ps)/.test(typed) || typed.endsWith('bps');
  return { base: 'GB/s', factor: multiple / 1e9 / (isBits ? 8 : 1) };
}

export function convert(value: number, from: string, to: string): number {
  if (from === to) return value;
  const source = scaleOf(from);
  const target = scaleOf(to);
  if (source.base.toLowerCase() !== target.base.toLowerCase()) {
    throw new InputError(`the unit ${quote(from)} cannot be converted to ${quote(to)}`);
  }
  if (source.factor === target.factor) return value;
  // Rounding takes off what binary arithmetic adds: 0.00868 ms is 8.68 us.
  return Number(((value * source.factor) / target.factor).toPrecision(14));
}

/** The unit in which we keep a metric that we do not know: latencies in us, run times in s. */
export function storedUnit(metric: string, typed: string): string {
  const { base, factor } = scaleOf(typed);
  return base === 's' && (factor < 1e-3 || /latency/i.test(metric)) ? 'us' : base;
}
