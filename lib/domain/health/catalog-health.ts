import { isDeepStrictEqual } from 'node:util';
import { withoutUndefined } from '../../base/json.ts';
import { MINUTE, timestamp } from '../../base/time.ts';
import type { Drift } from '../drift/verdict.ts';
import { referenceOf } from '../image/reference.ts';
import type { CatalogView } from '../olm/catalog-view.ts';
import { createdAt } from '../olm/pod.ts';
import type { HealthState } from '../state/health-state.ts';
import { isInFlight } from '../state/in-flight.ts';
import { currentStretch, servingKey } from '../state/served.ts';
import type { CatalogState } from '../state/state.ts';
import { whyBroken } from '../state/watch.ts';
import { digestHealth } from './blame.ts';
import { culpritsOf, type FailedOperator, hasRecovered, nextIncident, stillFailing, timeRetries } from './failures.ts';
import { clauseOn, type Health, type Operator, UPGRADE_DEADLINE } from './operator.ts';

/** A catalog is `settling` for this long after a roll, because OLM needs a moment to start any upgrades. */
export const SETTLE_MS = MINUTE;
const RESTART_MS = 5 * MINUTE;
const FAILING_KEPT = 500;

/** The operators of one catalog. Health is judged as of `at`, when they were read. */
export type OperatorReading = { at: number } & ({ operators: Operator[] } | { unreadable: string });

export interface HealthFacts {
  view: CatalogView;
  state: CatalogState;
  drift?: Drift;
  reading: OperatorReading;
  deadlineMs: number;
}

export interface CatalogHealth {
  status: Health;
  /** In a few words: "widget failed". Null if it is healthy. */
  why: string | null;
  /** The operators that are failing. Failures that the serving digest brought come first. */
  failed: FailedOperator[];
  /** All operators that use the catalog. Undefined if they could not be read. */
  operators: Operator[] | undefined;
  state: HealthState;
}

/**
 * Judges a catalog's health, and updates its health state. If nothing has changed, the new state equals the old state.
 */
export function judgeHealth(facts: HealthFacts): CatalogHealth {
  const { view, state, reading, deadlineMs } = facts;
  const { at: now } = reading;
  const last = state.health;
  const { digest, since } = servingNow(facts);
  const fresh = since !== undefined && now - Date.parse(since) < SETTLE_MS;
  const switching = view.candidate?.ready ?? isInFlight(view, state);
  const broken = state.lock?.watch?.failure !== undefined && state.lock.watch.digest === digest;
  const down = broken || (view.outage !== null && (!(fresh || switching) || whyBroken(view, deadlineMs, now) !== null));

  const { operators, retrying } =
    'operators' in reading
      ? timeRetries(reading.operators, last, now)
      : { operators: undefined, retrying: last?.retrying };
  const related = operators?.filter(({ unrelated }) => !unrelated);
  const failing = related && stillFailing(related, last, since, now);
  const failed = failing ?? [];
  const unsettled = mostTelling(related?.filter(({ health }) => health === 'settling') ?? []);

  const [status, why] = ((): [Health, string | null] => {
    if (down) return ['failed', "the catalog doesn't serve"];
    if (failed[0]) return ['failed', culpritsOf(failed)];
    if ('unreadable' in reading) return ['unknown', `its operators can't be read: ${reading.unreadable}`];
    if (unsettled) return ['settling', clauseOn(unsettled)];
    return fresh || view.outage ? ['settling', 'the catalog has just rolled'] : ['healthy', null];
  })();
  const recovered = failing !== undefined && hasRecovered(last, failing);
  // A short outage during a switchover or a node drain is not the digest's fault, so it is not recorded.
  const passing = view.outage && (!down || (isRestarting(facts) && !broken));
  const news = recovered || failed.some((one) => !last?.failing.includes(one.failing));
  if (last && last.digest === digest && passing && status !== 'unknown' && !news)
    return { status, why, failed, operators, state: last };

  const next: HealthState = withoutUndefined({
    ...last,
    status,
    at: last?.at ?? timestamp(now),
    digest,
    since,
    previous:
      last?.digest && last.digest !== digest ? { digest: last.digest, status: digestHealth(last) } : last?.previous,
    failing: failing?.slice(0, FAILING_KEPT).map((one) => one.failing) ?? last?.failing ?? [],
    retrying,
    ...nextIncident(last, { operators: related, failed, down, now }),
  });
  return {
    status,
    why,
    failed,
    operators,
    state: isDeepStrictEqual(next, last) ? next : { ...next, at: timestamp(now) },
  };
}

/**
 * Picks the settling operator to name. An operator that is not merely waiting comes first, and then the latest crash.
 */
function mostTelling(unsettled: Operator[]): Operator | undefined {
  const crashedAt = ({ versions }: Operator): number => Math.max(0, ...versions.map((run) => run.crashedAt ?? 0));
  return unsettled.toSorted((a, b) => Number(a.paused ?? 0) - Number(b.paused ?? 0) || crashedAt(b) - crashedAt(a))[0];
}

/**
 * Whether health is about to change, so that the catalog should be checked before its interval is up. This has a time
 * limit, because an operator that awaits an approval may be `settling` for days.
 */
export function isUnsettled({ health }: CatalogState, now: number): boolean {
  return health?.status === 'settling' && now - Date.parse(health.at) < UPGRADE_DEADLINE + 5 * MINUTE;
}

/**
 * Returns the serving digest, and when it began to serve. `since` is undefined for the first digest that the poller
 * sees, because no roll brought that digest.
 */
function servingNow({ view, state, drift, reading }: HealthFacts): Pick<HealthState, 'digest' | 'since'> {
  const { serving, health: last } = state;
  const now = reading.at;
  const filed = serving && { digest: serving.digest, from: serving.since };
  const stretch =
    servingKey(view) === serving?.seenOn ? filed : currentStretch({ view, last: filed, state, drift, now });
  const digest = stretch?.digest ?? referenceOf(view.image ?? '')?.digest ?? last?.digest;
  if (last && digest === last.digest) return { digest, since: last.since };
  if (!last?.digest) return { digest, since: undefined };
  const pod = view.servesSpecImage && view.serving?.pod;
  return { digest, since: stretch?.from ?? timestamp(pod ? createdAt(pod) : now) };
}

function isRestarting({ view, reading: { at }, deadlineMs }: HealthFacts): boolean {
  return at - (view.restartedAt ?? 0) < RESTART_MS && whyBroken(view, deadlineMs, at) === null;
}
