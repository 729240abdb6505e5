import { cutShort } from '@gpuvitals/common';
import type { JobPlacement, Reservation } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { useApi } from '../api/queries.ts';
import { Field, Select, textOf } from '../components/fields.tsx';
import { Failure } from '../components/states.tsx';
import { useSchedulers } from '../scheduler/status.tsx';

const KIND_WORDS = { maintenance: 'maintenance', 'dedicated-time': 'dedicated time', other: '' };

function describe({ name, title, kind, nodes, startsAt, endsAt }: Reservation): string {
  const at = (time: string): string =>
    new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const when =
    startsAt && Date.parse(startsAt) > Date.now() ? `from ${at(startsAt)}` : endsAt && `until ${at(endsAt)}`;
  const facts = [KIND_WORDS[kind], nodes === null ? 'all nodes' : cutShort(nodes, 40), when].filter(Boolean);
  return `${title ? `${title} (${name})` : name}: ${facts.join(', ')}`;
}

/** The fields that `placementOf` reads. With no scheduler there are none. */
export function PlacementFields(): ReactNode {
  const hasScheduler = (useSchedulers().data?.schedulers.length ?? 0) > 0;
  const { data, error } = useApi('/scheduler/reservations', { enabled: hasScheduler });
  if (!hasScheduler) return null;
  return (
    <>
      <Select label="Reservation" name="reservation">
        <option value="">None</option>
        {data?.reservations.map((reservation) => (
          <option key={reservation.name} value={reservation.name}>
            {describe(reservation)}
          </option>
        ))}
      </Select>
      <Failure error={error} />
      <div className="row">
        <Field label="Queue or partition" name="queue" maxLength={128} placeholder="The usual one" />
        <Field label="Account" name="account" maxLength={128} placeholder="The usual one" />
      </div>
    </>
  );
}

export function placementOf(form: FormData): JobPlacement {
  return {
    reservation: textOf(form, 'reservation'),
    queue: textOf(form, 'queue'),
    account: textOf(form, 'account'),
  };
}
