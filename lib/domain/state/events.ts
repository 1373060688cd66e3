import { HOUR } from '../../base/time.ts';
import { fingerprint } from '../image/digest.ts';
import type { CatalogEvent, CatalogState, ClosedEpisode } from './state.ts';

/** How long a notification is retried. An event that is notified is kept for this long. */
export const DELIVERY_LASTS = 25 * HOUR;
const EPISODES_KEPT = 50;
/** When the history is full, episodes that changed no content are dropped first, until this many of them remain. */
const QUIET_EPISODES_KEPT = 10;
const RECENT_EVENTS_KEPT = 200;

export type EventType = CatalogEvent['type'];

/** The part of a catalog's state, or of the state of a namespace's plans, from which notifications are sent. */
export type EventLog = Pick<CatalogState, 'events' | 'delivery'> & (Pick<CatalogState, 'catalog'> | { id: string });

export function hasEvent({ events }: Pick<CatalogState, 'events'>, type: EventType, key: string): boolean {
  return events.some((event) => event.type === type && event.key === key);
}

/** Returns an event's id, which is the same for every poller and for every retry of the event's notification. */
export function eventId(log: EventLog, { type, key, at }: CatalogEvent): string {
  return fingerprint('catalog' in log ? log.catalog.uid : log.id, type, key, at);
}

/** The closed episodes, oldest first. */
export function episodesOf({ events }: Pick<CatalogState, 'events'>): ClosedEpisode[] {
  return events.flatMap(({ episode }) => episode ?? []);
}

/** Whether the episode ended with other content serving, and not through a pin. */
export function isSwap({ outcome }: ClosedEpisode): boolean {
  return outcome === 'rolled' || outcome === 'rolled-externally';
}

export function isPending({ notification, at }: CatalogEvent, now: number): boolean {
  return notification === 'pending' && now - Date.parse(at) < DELIVERY_LASTS;
}

/** Adds the events that are not listed yet. Old events are dropped only then, so that an idle pass writes nothing. */
export function withEvents(events: CatalogEvent[], added: CatalogEvent[], now: number): CatalogEvent[] {
  const all = [...events];
  for (const event of added) if (!hasEvent({ events: all }, event.type, event.key)) all.push(event);
  return all.length === events.length ? events : pruneEvents(all, now);
}

function pruneEvents(events: CatalogEvent[], now: number): CatalogEvent[] {
  const history = keptHistory(events);
  // Keep the last event of each kind, because it stops a condition that is still true from being announced again.
  const lastOfEachKind = new Map(events.map((event) => [`${event.type} ${event.code}`, event]));
  const recent = events.filter((event) => !event.episode && now - Date.parse(event.at) < DELIVERY_LASTS);
  const kept = new Set([
    ...history,
    ...lastOfEachKind.values(),
    ...recent.filter(({ notification }) => notification === 'sent').slice(-RECENT_EVENTS_KEPT),
    ...events.filter((event) => isPending(event, now)).slice(-RECENT_EVENTS_KEPT),
  ]);
  return events.flatMap((event) => {
    if (!kept.has(event)) return [];
    const { episode: _, ...withoutEpisode } = event;
    return history.has(event) ? event : withoutEpisode;
  });
}

function keptHistory(events: CatalogEvent[]): Set<CatalogEvent> {
  const history = new Set(events.filter(({ episode }) => episode));
  while (history.size > EPISODES_KEPT) {
    const quiet = [...history].filter(({ type, episode }) => episode && !isSwap(episode) && type !== 'pinned');
    const [oldest] = quiet.length > QUIET_EPISODES_KEPT ? quiet : history;
    if (oldest) history.delete(oldest);
  }
  return history;
}
