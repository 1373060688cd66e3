import { Cron } from 'croner';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { MINUTE, parseDuration } from '../../base/time.ts';

export interface Window {
  text: string;
  /** The first moment, from this one on, at which the window is open. */
  nextOpen(from: number): number;
}

/** Reads `0 22 * * 6; 4h; Europe/Berlin`: when it opens, for how long, and by which clock. */
export function parseWindow(text: string): Window {
  const refuse = (why: string): PollerError =>
    new PollerError('invalid-window', `${quoted(text)} is not a window like "0 22 * * 6; 4h; Europe/Berlin": ${why}.`);
  const [start = '', length = '', timezone = '', ...rest] = text.split(';').map((part) => part.trim());
  if (!timezone || rest.some(Boolean)) throw refuse('it needs a cron start, a duration and a time zone');
  if (start.split(/\s+/).length !== 5 || start.length > 200) throw refuse('the start needs five cron fields');
  const durationMs = parseDuration(length, MINUTE);
  if (durationMs < MINUTE) throw refuse('it must last a minute or more');
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    throw refuse('that is not the name of a time zone');
  }

  let cron: Cron;
  try {
    cron = new Cron(start, { timezone });
    if (!cron.nextRun(new Date(0))) throw new Error('never');
  } catch {
    throw refuse('the start is not a cron expression that ever fires');
  }
  return {
    text,
    // The first start whose window has not ended yet.
    nextOpen: (from) => Math.max(from, cron.nextRun(new Date(from - durationMs))?.getTime() ?? from + durationMs),
  };
}

/** The first moment, from this one on, at which all the windows are open. Null if they don't seem to overlap. */
export function nextOpenOfAll(windows: Window[], from: number): number | null {
  for (let time = from, tries = 0; tries < 400; tries++) {
    const next = Math.max(time, ...windows.map((window) => window.nextOpen(time)));
    if (next === time || windows.length === 1) return next;
    time = next;
  }
  return null;
}

/** The first moment, from this one on, after which all the windows stay open for this long. Null if they don't seem to. */
export function nextOpenFor(windows: Window[], from: number, durationMs: number): number | null {
  for (let time = from, tries = 0; tries < 50; tries++) {
    const start = nextOpenOfAll(windows, time);
    if (start === null) return null;
    // Windows open on whole minutes, and last a minute or more.
    for (time = start; time <= start + durationMs && nextOpenOfAll(windows, time) === time; ) time += MINUTE;
    if (time > start + durationMs) return start;
  }
  return null;
}
