import type { Stored } from '../adapters/kube/state-store.ts';
import { type CatalogNews, UndeliveredError } from '../adapters/telemetry/notification.ts';
import { hasCode, messageOf } from '../base/errors.ts';
import { SECOND } from '../base/time.ts';
import { formatReference, shownImage } from '../domain/image/reference.ts';
import type { CatalogView } from '../domain/olm/catalog-view.ts';
import { episodeRecord, episodeRecords } from '../domain/record/records.ts';
import { asFailed, asSending, asSent, type Delivery, nextDelivery, notificationId } from '../domain/state/delivery.ts';
import { type EventLog, eventId } from '../domain/state/events.ts';
import type { CatalogEvent, CatalogState } from '../domain/state/state.ts';
import type { Pass } from './context.ts';

/** A pass whose waiting time is over still starts new notifications for this long. */
const SENDS_FOR = 10 * SECOND;
const SAVE_ATTEMPTS = 5;

/** A state that may have notifications pending: a catalog's, or that of a namespace's InstallPlans. */
export interface Outbox<State extends EventLog> {
  state: State;
  /** False if the state can't be saved. Fails with `conflict` if another poller wrote first. */
  save(state: State): Promise<boolean>;
  /** Reads the state again, so that the next save is based on it. */
  load(): Promise<State | null>;
  newsOf(event: CatalogEvent): CatalogNews;
}

/**
 * Sends a cluster's pending notifications, oldest first. Each is claimed in the state before it is sent, and marked
 * afterwards, so it is sent twice only if a poller dies in between or the endpoint's answer is lost.
 */
export async function deliverNotifications<State extends EventLog>(pass: Pass, all: Outbox<State>[]): Promise<void> {
  const { notifier, clock, options } = pass;
  const least = clock.now() + SENDS_FOR;
  const hasTime = (): boolean => clock.now() < Math.max(least, options.stopWaiting?.aborted ? 0 : options.waitUntil);
  let outboxes = all;
  try {
    while (notifier && hasTime()) {
      const next = nextDelivery(outboxes, clock.now());
      if (!next) return;
      const claimed = await Promise.all(
        next.members.map(({ catalog, event }) => claim(catalog, asSending(catalog.state, event, next.id, clock.now()))),
      );
      // Another poller has written these states, and sends their notifications itself.
      const lost = new Set(next.members.filter((_, index) => !claimed[index]).map(({ catalog }) => catalog));
      outboxes = outboxes.filter((catalog) => !lost.has(catalog));
      const members = next.members.filter(({ catalog }) => !lost.has(catalog));
      if (!(await send(pass, members))) return;
    }
  } catch (error) {
    pass.warn(`A notification waits for the next pass: ${messageOf(error)}`);
  }
}

/**
 * Sends one notification for a group of events. Returns false if the endpoint failed, which ends this pass's
 * deliveries.
 */
async function send<State extends EventLog>(
  { notifier, clock, warn }: Pass,
  members: Delivery<Outbox<State>>['members'],
): Promise<boolean> {
  const news = members.map(({ catalog, event }) => catalog.newsOf(event));
  const [first] = news;
  if (!first) return true;
  // Two pollers may each have claimed a part of one group, and a receiver must not drop either part as a duplicate.
  const id = notificationId(news.map((one) => one.id));
  // Whole entries for 1,000 catalogs would be about 1 MB, which many endpoints refuse.
  const catalogs = news.map(({ id, kind, namespace, name, message }) => ({ id, kind, namespace, name, message }));
  try {
    await notifier?.send({ ...first, id, ...(catalogs.length > 1 && { catalogs }) });
  } catch (error) {
    warn(messageOf(error));
    const retryAfterMs = error instanceof UndeliveredError ? error.retryAfterMs : undefined;
    await Promise.all(
      members.map(({ catalog, event }) =>
        update(catalog, (state) => asFailed(state, event, retryAfterMs, clock.now())),
      ),
    );
    return false;
  }
  await Promise.all(members.map(({ catalog, event }) => update(catalog, (state) => asSent(state, event))));
  return true;
}

/**
 * Returns a catalog's outbox. `target` is the target digest in the catalog's record, or undefined if this pass has not
 * checked the catalog.
 */
export function catalogOutbox(
  { cluster, states }: Pass,
  view: CatalogView,
  first: Stored & { state: CatalogState },
  target: string | null | undefined,
): Outbox<CatalogState> {
  const { kind, namespace, name } = view.identity;
  const subject = { cluster, kind, namespace, name };
  const { state } = first;
  let stored: Stored = first;
  return {
    state,
    async save(next) {
      const saved = await states.save(next, stored);
      stored = saved ?? stored;
      return saved !== null;
    },
    async load() {
      const found = await states.get(view.identity);
      stored = found ?? stored;
      return found?.state ?? null;
    },
    newsOf: (event) => ({
      id: eventId(state, event),
      event: event.type,
      at: event.at,
      ...subject,
      image: shownImage(view.image),
      follow: view.lock && formatReference(view.lock.follow),
      target: target === undefined ? (event.digest ?? null) : target,
      message: event.message,
      episode: event.episode ? episodeRecord(subject, event.episode) : (episodeRecords(subject, state).at(-1) ?? null),
    }),
  };
}

/** Saves the state. Returns false if another poller wrote first, or if the state can't be saved. */
async function claim<State extends EventLog>(outbox: Outbox<State>, state: State): Promise<boolean> {
  try {
    const saved = await outbox.save(state);
    if (saved) outbox.state = state;
    return saved;
  } catch (error) {
    if (hasCode(error, 'conflict')) return false;
    throw error;
  }
}

/**
 * Changes the state, and retries after a conflict. Other pollers may write the state while a notification is being
 * sent, and the result of sending must not be lost.
 */
async function update<State extends EventLog>(outbox: Outbox<State>, change: (state: State) => State): Promise<void> {
  for (let attempt = 0; attempt < SAVE_ATTEMPTS && !(await claim(outbox, change(outbox.state))); attempt++) {
    const state = await outbox.load();
    if (!state) return;
    outbox.state = state;
  }
}
