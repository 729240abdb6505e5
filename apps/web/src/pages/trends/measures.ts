import { labelsKey, type Measure } from '@gpuvitals/protocol';

/** Names a measure in the address. */
export function measureKey({ metric, labels, model, simulated, unit }: Measure): string {
  return [metric, labelsKey(labels), model, unit, simulated && 'simulated'].filter(Boolean).join('|');
}

export function measureName({ title, labels, model, simulated }: Measure): string {
  const details = [labelsKey(labels), model, simulated && 'simulated'].filter(Boolean).join(', ');
  return details ? `${title} (${details})` : title;
}
