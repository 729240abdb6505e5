import { likeness } from '@gpuvitals/formats/kernel-log';
import type { FaultEvent } from '@gpuvitals/protocol';

const STORM_MS = 5000;
const VARIANTS_PER_STORM = 8;

interface Storm {
  sinceMs: number;
  /** By likeness: the event that stands for the repeats not yet sent, if there are any. */
  variants: Map<string, FaultEvent | undefined>;
}

export const placeOf = ({ kind, code, pci }: FaultEvent): string => `${kind} ${code} ${pci}`;

/** Lets the first event of its kind through at once, and its repeats every few seconds as one with a count. */
export class Storms {
  private readonly storms = new Map<string, Storm>();
  private due: FaultEvent[] = [];

  add(event: FaultEvent, nowMs: number): void {
    const storm = this.storms.get(placeOf(event)) ?? { sinceMs: nowMs, variants: new Map() };
    this.storms.set(placeOf(event), storm);
    // A crashing program names every unit of the chip in turn.
    const isDistinct = storm.variants.has(likeness(event)) || storm.variants.size < VARIANTS_PER_STORM;
    const variant = isDistinct ? likeness(event) : 'others';
    if (isDistinct && !storm.variants.has(variant)) {
      storm.variants.set(variant, undefined);
      this.due.push(event);
      return;
    }
    const held = storm.variants.get(variant);
    storm.variants.set(variant, held ? { ...held, time: event.time, count: (held.count ?? 1) + 1 } : event);
  }

  /** The events to send now. */
  takeDue(nowMs: number): FaultEvent[] {
    const due = this.due;
    this.due = [];
    for (const [place, storm] of this.storms) {
      if (nowMs - storm.sinceMs < STORM_MS) continue;
      due.push(...repeatsOf(storm));
      this.storms.delete(place);
    }
    return due;
  }

  /** The repeats that are still being counted. */
  held(): FaultEvent[] {
    return [...this.storms.values()].flatMap(repeatsOf);
  }
}

function repeatsOf({ variants }: Storm): FaultEvent[] {
  return [...variants.values()].filter((event) => event !== undefined);
}
