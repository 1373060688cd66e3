import { withoutUndefined } from '../../base/json.ts';
import { HOUR, MINUTE, timestamp } from '../../base/time.ts';
import { fingerprint } from '../image/digest.ts';
import { type EventLog, eventId, isPending } from './events.ts';
import type { CatalogEvent } from './state.ts';

// Decides which notification goes next, and what becomes of each catalog's state when it has been tried.

/** Events with the same cause are sent as one notification if at least this many catalogs have one. */
const GROUPED_FROM = 4;
/**
 * How long events with a repeated cause are collected before they are sent. Only a few catalogs roll at once, so their
 * events arrive over many passes.
 */
const COLLECTED_FOR = 15 * MINUTE;
const REPEATS_WITHIN = HOUR;
/**
 * How long a poller's claim to send a notification lasts, which is longer than a request may take. If that poller dies,
 * another sends the notification after this time.
 */
const SENDING_LASTS = MINUTE;
const LONGEST_RETRY_DELAY = 15 * MINUTE;

export interface Delivery<Catalog> {
  id: string;
  members: { catalog: Catalog; event: CatalogEvent }[];
}

/** The oldest pending notification of these catalogs, with those that have the same cause. Null if none may be sent now. */
export function nextDelivery<Catalog extends { state: EventLog }>(
  catalogs: Catalog[],
  now: number,
): Delivery<Catalog> | null {
  const waits = ({ delivery }: EventLog): boolean => delivery !== undefined && Date.parse(delivery.retryAt) > now;
  if (catalogs.some(({ state }) => state.delivery?.status === 'throttled' && waits(state))) return null;
  // Only a catalog's oldest pending event may be sent, so that its notifications arrive in order.
  const oldest = catalogs
    .flatMap((catalog) => {
      const event = catalog.state.events.find((one) => isPending(one, now));
      return event ? { catalog, event, tried: triedAs(catalog.state, event) } : [];
    })
    .sort((a, b) => Date.parse(a.event.at) - Date.parse(b.event.at));
  const due = oldest.filter(({ catalog }) => !waits(catalog.state));
  const repeated = due.length > 0 ? repeatedCauses(catalogs, now) : new Set();
  const first = due.find(
    ({ event, tried }) => tried || !repeated.has(causeOf(event)) || now - Date.parse(event.at) >= COLLECTED_FOR,
  );
  if (!first) return null;
  // A retry keeps its id and all its members, so that the receiver can recognise it. Members that are not due yet are
  // included, because the receiver would drop them as duplicates if they came later under the same id.
  if (first.tried) return { id: first.tried, members: oldest.filter(({ tried }) => tried === first.tried) };
  const alike = due.filter(({ event, tried }) => !tried && causeOf(event) === causeOf(first.event));
  const members = alike.length >= (repeated.has(causeOf(first.event)) ? 2 : GROUPED_FROM) ? alike : [first];
  return { id: notificationId(members.map(({ catalog, event }) => eventId(catalog.state, event))), members };
}

/** The id of the notification of these events. */
export function notificationId(eventIds: string[]): string {
  return eventIds.length > 1 ? fingerprint(eventIds.toSorted().join()) : eventIds.join();
}

/** Returns the causes that were recently notified for so many catalogs that one more would reach `GROUPED_FROM`. */
function repeatedCauses(catalogs: { state: EventLog }[], now: number): Set<string> {
  const counts = new Map<string, number>();
  for (const { state } of catalogs) {
    const sent = state.events.filter(
      ({ notification, at }) => notification === 'sent' && now - Date.parse(at) < REPEATS_WITHIN,
    );
    for (const cause of new Set(sent.map(causeOf))) counts.set(cause, (counts.get(cause) ?? 0) + 1);
  }
  return new Set([...counts].flatMap(([cause, count]) => (count + 1 >= GROUPED_FROM ? cause : [])));
}

/**
 * Returns the key by which events are grouped. Faults are grouped by their code, because their messages name each
 * catalog's own pod or image. Other events must also have the same digest or message.
 */
function causeOf({ type, code, digest, message }: CatalogEvent): string {
  // Failures of different operators are not grouped, so the key is the whole message.
  if (type === 'health-failed' && code === 'operator') return message;
  const isFault = ['roll-failed', 'lasting-drift', 'check-failing', 'health-failed', 'health-recovered'].includes(type);
  return `${type} ${code} ${isFault ? '' : (digest ?? message)}`;
}

/** Returns the id of the notification in which this event was tried before, if it was. */
function triedAs(state: EventLog, event: CatalogEvent): string | undefined {
  return state.delivery?.event === eventId(state, event) ? state.delivery.id : undefined;
}

/**
 * Marks the event as being sent. This is saved before the request is made, so that only one poller makes the request.
 */
export function asSending<State extends EventLog>(state: State, event: CatalogEvent, id: string, now: number): State {
  const delivery = {
    id,
    event: eventId(state, event),
    status: 'sending',
    retryAt: timestamp(now + SENDING_LASTS),
  } as const;
  return { ...state, delivery };
}

export function asSent<State extends EventLog>(state: State, event: CatalogEvent): State {
  const id = eventId(state, event);
  const events = state.events.map((one) =>
    eventId(state, one) === id ? { ...one, notification: 'sent' as const } : one,
  );
  return withoutUndefined({ ...state, events, delivery: state.delivery?.event === id ? undefined : state.delivery });
}

/**
 * Marks the delivery as failed, and sets the time of the retry. The first retries come at every pass, and later ones
 * grow rarer as the event ages. A `Retry-After` from the endpoint overrides that.
 */
export function asFailed<State extends EventLog>(
  state: State,
  event: CatalogEvent,
  retryAfterMs: number | undefined,
  now: number,
): State {
  if (state.delivery?.event !== eventId(state, event)) return state;
  const byAge = Math.min(Math.floor((now - Date.parse(event.at)) / 4 / MINUTE) * MINUTE, LONGEST_RETRY_DELAY);
  const status = retryAfterMs === undefined ? 'failed' : 'throttled';
  return { ...state, delivery: { ...state.delivery, status, retryAt: timestamp(now + (retryAfterMs ?? byAge)) } };
}
