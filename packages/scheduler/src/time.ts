/** Seconds since 1970, or a date in this machine's time zone, which is how both schedulers print one. */
export function readTime(text: string | undefined): Date | undefined {
  if (!text || text === '0') return undefined;
  const time = /^\d+$/.test(text) ? new Date(Number(text) * 1000) : new Date(text);
  return Number.isNaN(time.getTime()) ? undefined : time;
}

/** `00:10:00`, which both schedulers take. */
export function formatWalltime(walltimeS: number): string {
  const seconds = Math.ceil(walltimeS);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}
