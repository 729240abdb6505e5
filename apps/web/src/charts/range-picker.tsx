import type { ReactNode } from 'react';
import { FormButton } from '../components/dialog.tsx';
import { Field, Segments } from '../components/fields.tsx';
import { Time, wallClock } from '../components/time.tsx';
import { zonePreference } from '../state/preferences.ts';
import { RANGE_SPANS_MS, useTimeRange } from '../state/time-range.ts';

const PRESETS = Object.fromEntries(Object.keys(RANGE_SPANS_MS).map((preset) => [preset, preset]));

/** Sets the page's range of time. */
export function RangePicker(): ReactNode {
  const { fromMs, toMs, preset, choose, zoom } = useTimeRange();
  const zone = zonePreference.use();
  const fieldText = (timeMs: number): string => wallClock(timeMs, zone).slice(0, 16).replace(' ', 'T');

  async function submit(form: FormData): Promise<void> {
    const read = (name: string): number => Date.parse(`${form.get(name)}${zone === 'utc' ? 'Z' : ''}`);
    if (!(read('from') < read('to'))) throw new Error('The start must come before the end.');
    zoom({ fromMs: read('from'), toMs: read('to') });
  }

  return (
    <div className="row">
      {!preset && (
        <small>
          <Time at={fromMs} /> to <Time at={toMs} />
        </small>
      )}
      <Segments label="Range of time" options={PRESETS} value={preset} onChange={choose} />
      <FormButton
        label="Dates…"
        title={`Range of time (${zone === 'utc' ? 'UTC' : 'local'})`}
        submitLabel="Show"
        submit={submit}
      >
        <Field label="From" name="from" type="datetime-local" defaultValue={fieldText(fromMs)} required />
        <Field label="To" name="to" type="datetime-local" defaultValue={fieldText(toMs)} required />
      </FormButton>
    </div>
  );
}
