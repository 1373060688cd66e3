import axios from 'axios';
import { type Clock, retryDelay } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { firstFew } from '../../base/lists.ts';
import { HOUR, SECOND } from '../../base/time.ts';
import { USER_AGENT } from '../../base/version.ts';
import type { EpisodeRecord, Subject } from '../../domain/record/records.ts';
import type { EventType } from '../../domain/state/events.ts';
import type { NotificationsConfig } from '../config/schema.ts';

const ANSWER_WITHIN = 15 * SECOND;
/** The shortest time between two posts, which is Slack's rate limit for a webhook. */
const SLACK_PACE = SECOND;
/**
 * The longest Retry-After that is honoured. A longer wait could outlast the day for which a notification is retried.
 */
const LONGEST_RETRY_AFTER = 6 * HOUR;

export interface CatalogNews extends Subject {
  /** The notification's id, which stays the same when the notification is retried. */
  id: string;
  event: EventType;
  /** When the event happened. */
  at: string;
  image: string | null;
  message: string;
  /** The episode that the event closed, or else the latest one. */
  episode: EpisodeRecord | null;
  follow: string | null;
  target: string | null;
}

/** A grouped notification has the fields of its first catalog, and lists them all in `catalogs`. */
export type Notification = CatalogNews & {
  catalogs?: Pick<CatalogNews, 'id' | 'kind' | 'namespace' | 'name' | 'message'>[];
};

export interface Notifier {
  /** How long an episode of drift may stay open before a notification is sent about it. */
  driftAfterMs: number;
  /** Throws an `UndeliveredError` if the endpoint did not accept the notification. */
  send(notification: Notification): Promise<void>;
}

export class UndeliveredError extends PollerError {
  /** Set if the endpoint said when to try again. */
  readonly retryAfterMs: number | undefined;

  constructor(why: string, retryAfterMs?: number) {
    super(
      'notification-failed',
      `A notification was not delivered (${why}). The poller retries it for a day. If this continues, check the notification URL.`,
    );
    this.retryAfterMs = retryAfterMs;
  }
}

const HEADINGS: Partial<Record<EventType, string>> = {
  'rolled-back': 'Catalog is rolled back',
  'crashed-after-roll': 'Catalog crashed after its roll',
  bypassed: 'Catalog serves content that the poller did not allow',
  'digest-missing': "Catalog's digest is gone from the registry",
  'put-back': "Catalog's spec keeps being reverted",
  'change-proposed': 'Catalog has a change to commit',
  'controls-changed': 'Controls were loosened',
  'health-failed': "Catalog's health has failed",
  'health-recovered': "Catalog's health has recovered",
  rolled: 'Catalog rolled',
  'roll-failed': 'Catalog roll failed',
  'signature-held': 'Catalog image has no valid signature',
  'gate-held': 'Catalog waits for approval',
  'lasting-drift': 'Catalog is still behind',
  'check-failing': "Catalog can't be checked",
  'plan-waiting': 'Operator upgrade waits for a person',
  'plan-approved': 'Operator upgrade is approved',
  'plan-deleted': 'Stale InstallPlan is deleted',
};

export function slackMessage({ event, cluster, catalogs, message, ...first }: Notification): object {
  const nameOf = ({ namespace, name }: Pick<Subject, 'namespace' | 'name'>): string =>
    [namespace, name].filter(Boolean).join('/');
  const subject = catalogs
    ? `${catalogs.length} ${first.kind.includes('Catalog') ? 'catalogs' : 'namespaces'} on ${cluster} (${firstFew(catalogs.map(nameOf), 10)}). The first is ${nameOf(first)}`
    : `${nameOf(first)} on ${cluster}`;
  const text = `${HEADINGS[event] ?? event}: ${subject}. ${message}`;
  // Escape the text, so that a container's error message can't ping a Slack channel or appear as a link.
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return { text: escaped, mrkdwn: false, parse: 'none', unfurl_links: false };
}

/** Returns undefined if no URL is set, which turns notifications off. All clusters of a process share one notifier. */
export function notifierFor(
  config: NotificationsConfig | undefined,
  env: NodeJS.ProcessEnv,
  clock: Clock,
): Notifier | undefined {
  const fromEnv = env.CATALOG_POLLER_NOTIFY_URL;
  const secret = config?.urlSecret;
  if (!fromEnv && !secret) return undefined;
  const slack = (config?.format ?? 'slack') === 'slack';
  let nextSlot = 0;
  let throttledUntil = 0;
  return {
    driftAfterMs: config?.driftAfter ?? HOUR,
    async send(notification) {
      // Read the secret for each notification, so that a rotated URL needs no restart. Notifications are rare.
      const url = secret ? await (await import('../aws/secrets.ts')).readSecret(secret) : (fromEnv ?? '');
      while (slack && clock.now() < nextSlot) await clock.sleep(nextSlot - clock.now());
      nextSlot = clock.now() + SLACK_PACE;
      if (clock.now() < throttledUntil)
        throw new UndeliveredError('the endpoint has asked for a pause', throttledUntil - clock.now());
      try {
        await post(url.trim(), slack ? slackMessage(notification) : notification, clock);
      } catch (error) {
        if (error instanceof UndeliveredError) throttledUntil = clock.now() + (error.retryAfterMs ?? 0);
        throw error;
      }
    },
  };
}

/** Posts one notification. The URL is a credential, so no error message quotes it. */
async function post(url: string, body: object, clock: Clock): Promise<void> {
  try {
    await axios.post(url, body, {
      headers: { 'User-Agent': USER_AGENT },
      signal: AbortSignal.timeout(ANSWER_WITHIN),
      maxRedirects: 0,
      maxContentLength: 65_536,
    });
  } catch (error) {
    const { code, response } = error as {
      code?: string;
      response?: { status: number; headers: Record<string, string> };
    };
    if (!response) throw new UndeliveredError(code === 'ERR_CANCELED' ? 'no answer in time' : (code ?? 'bad URL'));
    const asked = response.headers['retry-after'];
    const retryAfterMs = asked ? Math.min(retryDelay(0, asked, clock.now()), LONGEST_RETRY_AFTER) : undefined;
    throw new UndeliveredError(`the endpoint answered ${response.status}`, retryAfterMs);
  }
}
