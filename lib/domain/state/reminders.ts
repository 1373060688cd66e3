import { HOUR, timestamp } from '../../base/time.ts';
import type { Clearance } from '../checks/run-checks.ts';
import type { CatalogRecord } from '../record/records.ts';
import { awaitsSigning } from '../signatures/ledger.ts';
import { withEvents } from './events.ts';
import type { CatalogState } from './state.ts';

const REMIND_EVERY = 24 * HOUR;

/**
 * Announces a catalog that has been behind for `driftAfterMs`, or that could not be checked for that long. The catalog is
 * announced again when the cause changes, and once a day for as long as a cause lasts.
 */
export function withReminder(
  last: CatalogState,
  { record, clearance }: { record: CatalogRecord; clearance: Clearance },
  driftAfterMs: number,
  now: number,
): CatalogState {
  const at = timestamp(now);
  const { openEpisode: episode } = last;
  const checksFailingSince = !episode && record.verdict === 'error' ? (last.checksFailingSince ?? at) : undefined;
  const state = checksFailingSince === last.checksFailingSince ? last : { ...last, checksFailingSince };
  const since = episode?.openedAt ?? checksFailingSince;
  if (!since || record.mode === 'ignore' || now - Date.parse(since) < driftAfterMs) return state;
  // Waiting for a soak is expected, and needs no reminder.
  if (record.soakEndsAt) return state;
  if (record.heldBy === 'signature' && awaitsSigning(state.digests, record.next, now)) return state;

  const type = episode ? 'lasting-drift' : 'check-failing';
  const waits = clearance.kind === 'pass' ? undefined : clearance.code;
  const code = record.failure ?? (record.verdict === 'error' ? record.reason : waits);
  const today = state.events.filter(
    (event) => event.type === type && event.at >= since && now - Date.parse(event.at) < REMIND_EVERY,
  );
  // Send one reminder a day for each cause. A retry that is under way has no code, and doesn't count as a new cause.
  if (today.some((event) => code === undefined || event.code === code)) return state;
  const message = `${record.message} ${episode ? 'Behind' : 'Checks have failed'} since ${since}.`;
  const event = { type, key: `${at} ${code}`, at, code, message, notification: 'pending' } as const;
  return { ...state, events: withEvents(state.events, [event], now) };
}
