import { PROBES, SUITES } from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { Checkbox } from '../components/fields.tsx';

/** Checkboxes named `probes`, with the standard suite ticked. */
export function ProbeChoice(): ReactNode {
  return (
    <fieldset>
      <legend>Probes</legend>
      {PROBES.map(({ id, title, summary }) => (
        <Checkbox
          key={id}
          name="probes"
          value={id}
          label={title}
          hint={summary}
          defaultChecked={SUITES.standard?.includes(id)}
        />
      ))}
    </fieldset>
  );
}

export function chosenProbes(form: FormData): string[] {
  const probes = form.getAll('probes').map(String);
  if (probes.length === 0) throw new Error('Choose at least one probe.');
  return probes;
}
