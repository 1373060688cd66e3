import type { Report } from '../report/records.ts';
import { oneLine } from '../text/one-line.ts';
import type { Clock } from '../time/clock.ts';

/** A line for each step of a roll as it happens, timed from the start. */
export function progressLines(write: (text: string) => void, clock: Clock): Report {
  const startedAt = clock.now();
  return (record) => {
    if (record.event === 'warning') write(`warning: ${record.message}\n`);
    if (record.event !== 'roll.step') return;
    const elapsed = ((clock.now() - startedAt) / 1000).toFixed(1).padStart(5);
    write(`${elapsed}s  ${record.namespace}/${record.name}: ${oneLine(record.message, 1000)}\n`);
  };
}
