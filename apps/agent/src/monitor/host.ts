import { readFileSync } from 'node:fs';
import { uptime } from 'node:os';

export function bootId(): string {
  return readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
}

export function bootTimeMs(): number {
  return Date.now() - uptime() * 1000;
}
