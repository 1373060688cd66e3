import { PollerError } from './errors.ts';
import { quoted } from './text.ts';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const UNITS: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, μs: 1e-3, ms: 1, s: SECOND, m: MINUTE, h: HOUR };
const TERM = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;
/** Go keeps a duration in a signed 64-bit count of nanoseconds. */
const LONGEST = 2 ** 63 / 1e6;
/** No setting has a minimum above one minute, so every setting accepts these examples. */
const EXAMPLES = 'it like 90s, 10m or 1h30m';

/** Milliseconds, or undefined if Go's `time.ParseDuration` would refuse the text. */
export function readDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0;
  let total = 0;
  let read = 0;
  for (const [term, amount, unit] of unsigned.matchAll(TERM)) {
    total += Number(amount) * (UNITS[unit ?? ''] ?? 0);
    read += term.length;
  }
  if (read === 0 || read < unsigned.length || total > LONGEST) return undefined;
  return text.startsWith('-') ? -total : total;
}

/**
 * Parses a Go duration into milliseconds, or throws. `least` is the caller's minimum, and serves only to keep shorter
 * values out of the error's advice.
 */
export function parseDuration(text: string, least: number = 0): number {
  const duration = readDuration(text);
  if (duration !== undefined) return duration;
  throw new PollerError('invalid-duration', `${quoted(text)} is not a duration: ${advice(text, least)}.`);
}

export function parseDelay(text: string): number {
  const delay = parseDuration(text);
  if (delay < 0) throw new PollerError('invalid-duration', 'A duration may not be negative.');
  return delay;
}

function advice(text: string, least: number): string {
  // Never suggest zero, which would end a hold at once.
  const write = (...values: string[]): string =>
    `write ${values.filter((value) => (readDuration(value) || -1) >= least).join(' or ') || EXAMPLES}`;
  if (/^\d{1,9}(\.\d{1,9})?$/.test(text)) return `it has no unit, so ${write(`${text}m`, `${text}s`)}`;
  const days = /^(\d{1,5})d$/.exec(text);
  if (days) return `the largest unit is the hour, so ${write(`${Number(days[1]) * 24}h`)}`;
  if (/\s/.test(text)) return 'it may not contain spaces, so write it like 1h30m';
  return write();
}

/** Formats a duration with its two largest units, as kubectl prints ages. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / SECOND));
  const pair = (large: number, largeUnit: string, small: number, smallUnit: string): string =>
    `${Math.floor(large)}${largeUnit}${small >= 1 ? `${Math.floor(small)}${smallUnit}` : ''}`;
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return pair(seconds / 60, 'm', seconds % 60, 's');
  if (seconds < 172_800) return pair(seconds / 3600, 'h', (seconds % 3600) / 60, 'm');
  return pair(seconds / 86_400, 'd', (seconds % 86_400) / 3600, 'h');
}

export function timestamp(ms: number): string {
  return new Date(ms).toISOString();
}
