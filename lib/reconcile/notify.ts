import type { Stored } from '../adapters/kube/state-store.ts';
import { type CatalogNews, UndeliveredError } from '../adapters/telemetry/notification.ts';
import { hasCode, messageOf } from '../base/errors.ts';
import { SECOND } from '../base/time.ts';
import { formatReference, shownImage } from '../domain/image/reference.ts';
import type { CatalogView } from '../domain/olm/catalog-view.ts';
import { episodeRecord, episodeRecords } from '../domain/record/records.ts';
import { asFailed, asSending, asSent, type Delivery, nextDelivery, notificationId } from '../domain/state/delivery.ts';
import { eventId } from '../domain/state/events.ts';
import type { CatalogEvent, CatalogState } from '../domain/state/state.ts';
import type { Pass } from './context.ts';
import type { States } from './state-namespace.ts';

/** A pass whose waiting time is over still starts new notifications for this long. */
const SENDS_FOR = 10 * SECOND;
const SAVE_ATTEMPTS = 5;

/** A catalog whose state may have notifications pending. */
export interface Outbox {
  view: CatalogView;
  states: States;
  stored: Stored;
  state: CatalogState;
  /** The record's `target`, if this pass has checked the catalog. */
  target: string | null | undefined;
}

/**
 * Sends a cluster's pending notifications, oldest first. Each is claimed in the state before it is sent, and marked
 * afterwards, so it is sent twice only if a poller dies in between or the endpoint's answer is lost.
 */
export async function deliverNotifications(pass: Pass, catalogs: Outbox[]): Promise<void> {
  const { notifier, clock, options } = pass;
  const least = clock.now() + SENDS_FOR;
  const hasTime = (): boolean => clock.now() < Math.max(least, options.stopWaiting?.aborted ? 0 : options.waitUntil);
  let outboxes = catalogs;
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

/** False if the endpoint failed, which ends this pass's deliveries. */
async function send({ notifier, cluster, clock, warn }: Pass, members: Delivery<Outbox>['members']): Promise<boolean> {
  const news = members.map(({ catalog, event }) => newsOf(cluster, catalog, event));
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

function newsOf(cluster: string, { view, state, target }: Outbox, event: CatalogEvent): CatalogNews {
  const { kind, namespace, name } = view.identity;
  const subject = { cluster, kind, namespace, name };
  return {
    id: eventId(state, event),
    event: event.type,
    at: event.at,
    ...subject,
    image: shownImage(view.image),
    follow: view.lock && formatReference(view.lock.follow),
    target: target === undefined ? (event.digest ?? null) : target,
    message: event.message,
    episode: event.episode ? episodeRecord(subject, event.episode) : (episodeRecords(subject, state).at(-1) ?? null),
  };
}

/** False if another poller wrote first, or the state can't be saved. */
async function claim(outbox: Outbox, state: CatalogState): Promise<boolean> {
  try {
    const stored = await outbox.states.save(state, outbox.stored);
    return Boolean(stored && Object.assign(outbox, { stored, state }));
  } catch (error) {
    if (hasCode(error, 'conflict')) return false;
    throw error;
  }
}

/** Other pollers may write the state while a request is under way, and the result of that request must not be lost. */
async function update(outbox: Outbox, change: (state: CatalogState) => CatalogState): Promise<void> {
  for (let attempt = 0; attempt < SAVE_ATTEMPTS && !(await claim(outbox, change(outbox.state))); attempt++) {
    const stored = await outbox.states.get(outbox.view.identity);
    if (!stored?.state) return;
    Object.assign(outbox, { stored, state: stored.state });
  }
}
