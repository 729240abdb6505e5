import type { ReactNode } from 'react';
import { useNow } from '../state/clock.ts';
import { zonePreference } from '../state/preferences.ts';
import { formatDuration } from './format.ts';

type Moment = string | number;

/** What the chosen zone's clock is ahead of UTC at a time. */
export function zoneOffsetMs(timeMs: number, zone: 'local' | 'utc'): number {
  return zone === 'utc' ? 0 : -new Date(timeMs).getTimezoneOffset() * 60_000;
}

/** `2026-03-01 14:05:09` on the chosen zone's clock. */
export function wallClock(time: Moment, zone: 'local' | 'utc'): string {
  const timeMs = new Date(time).getTime();
  return new Date(timeMs + zoneOffsetMs(timeMs, zone)).toISOString().slice(0, 19).replace('T', ' ');
}

/** Writes a time to the minute, in the zone that the reader chose. */
export function useFormatTime(): (time: Moment) => string {
  const zone = zonePreference.use();
  return (time) => wallClock(time, zone).slice(0, 16) + (zone === 'utc' ? ' UTC' : '');
}

export function Time({ at }: { at: Moment }): ReactNode {
  return <time dateTime={new Date(at).toISOString()}>{useFormatTime()(at)}</time>;
}

/** "3 h ago", with the full time on hover. */
export function Ago({ at }: { at: Moment }): ReactNode {
  const ageMs = useNow() - new Date(at).getTime();
  return (
    <time dateTime={new Date(at).toISOString()} title={useFormatTime()(at)}>
      {ageMs < 30_000 ? 'just now' : `${formatDuration(ageMs)} ago`}
    </time>
  );
}
