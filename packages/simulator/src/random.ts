export interface Random {
  /** Uniform, from 0 up to 1. */
  next(): number;
  between(least: number, most: number): number;
  /** Near `value`, in a bell whose standard deviation is `spread` of it. */
  around(value: number, spread: number): number;
  pick<Item>(items: readonly Item[]): Item;
  hex(digits: number): string;
}

/** The same numbers for the same keys, so that any moment of any node can be made without those before it. */
export function randomFor(...keys: (string | number)[]): Random {
  // FNV-1a turns the keys into a state, which Mulberry32 steps.
  const text = keys.join('/');
  let state = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);

  function next(): number {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  return {
    next,
    between: (least, most) => least + next() * (most - least),
    around: (value, spread) => value * (1 + 2 * spread * (next() + next() + next() - 1.5)),
    pick: (items) => items[Math.floor(next() * items.length)] as (typeof items)[number],
    hex: (digits) => Array.from({ length: digits }, () => Math.floor(next() * 16).toString(16)).join(''),
  };
}
