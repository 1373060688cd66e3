import { Cron } from 'croner';
import { PollerError } from '../../base/errors.ts';
import { quoted } from '../../base/text.ts';
import { MINUTE, parseDuration } from '../../base/time.ts';

export interface Window {
  text: string;
  /** The first moment, from this one on, at which the window is open. */
  nextOpen(from: number): number;
}

/**
 * Parses a window such as `0 22 * * 6; 4h; Europe/Berlin`, which gives a cron start time, a duration and a time zone.
 */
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
    // Search from one duration earlier, to find a window that has already opened and has not yet closed.
    nextOpen: (from) => Math.max(from, cron.nextRun(new Date(from - durationMs))?.getTime() ?? from + durationMs),
  };
}

/**
 * Returns the first moment at or after `from` when all the windows are open. Null if a bounded search finds no overlap.
 */
export function nextOpenOfAll(windows: Window[], from: number): number | null {
  for (let time = from, tries = 0; tries < 400; tries++) {
    const next = Math.max(time, ...windows.map((window) => window.nextOpen(time)));
    if (next === time || windows.length === 1) return next;
    time = next;
  }
  return null;
}

/**
 * Returns the first moment at or after `from` when all the windows stay open for `durationMs`. Null if a bounded search
 * finds none.
 */
export function nextOpenFor(windows: Window[], from: number, durationMs: number): number | null {
  for (let time = from, tries = 0; tries < 50; tries++) {
    const start = nextOpenOfAll(windows, time);
    if (start === null) return null;
    // Steps of one minute are enough, because windows open on whole minutes and last a minute or more.
    for (time = start; time <= start + durationMs && nextOpenOfAll(windows, time) === time; ) time += MINUTE;
    if (time > start + durationMs) return start;
  }
  return null;
}
