import { randomUUID } from 'node:crypto';
import { type DestinationStream, type Logger, pino } from 'pino';
import { type Clock, systemClock } from '../../base/clock.ts';
import { visible } from '../../base/text.ts';
import type { LogRecord, Report } from '../../domain/record/records.ts';

/** The version of the log's format. Raise it only if a field changes its meaning. */
const LOG_SCHEMA = 1;

/**
 * Returns a logger that writes JSON lines with the log's common fields. All the lines of one run have the same `runId`.
 */
export function logger(to: DestinationStream, runId: string = randomUUID(), clock: Clock = systemClock): Logger {
  return pino(
    {
      base: { schema: LOG_SCHEMA, runId },
      timestamp: () => `,"time":"${new Date(clock.now()).toISOString()}"`,
      hooks: { streamWrite: visible },
      formatters: { level: (level) => ({ level }) },
    },
    to,
  );
}

/** Returns a reporter that writes each record as one JSON line. */
export function jsonLog(to: DestinationStream, runId?: string, clock?: Clock): Report {
  const log = logger(to, runId, clock);
  return (record) => log[levelOf(record)](record);
}

function levelOf(record: LogRecord): 'info' | 'warn' | 'error' {
  switch (record.event) {
    case 'cluster.checked':
      if (!record.ok) return 'error';
      return record.unlisted.length > 0 ? 'warn' : 'info';
    case 'catalog.checked':
      return record.verdict === 'error' || record.action === 'failed' ? 'error' : 'info';
    case 'plan.checked':
      if (record.action === 'failed') return 'error';
      return record.unchecked ? 'warn' : 'info';
    case 'roll.failed':
      return 'error';
    case 'catalog.notice':
      return ['change-proposed', 'health-recovered'].includes(record.notice) ? 'info' : 'warn';
    case 'warning':
      return 'warn';
    default:
      return 'info';
  }
}
