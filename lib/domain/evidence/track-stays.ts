import { withoutUndefined } from '../../base/json.ts';
import { timestamp } from '../../base/time.ts';
import type { Operator } from '../health/operator.ts';
import type { VersionRun } from '../health/version-run.ts';
import { arrivalOf, type Predecessor } from './origin.ts';
import type { VersionRecord } from './record.ts';
import type { Stay } from './stay.ts';

const STAYS_KEPT = 10;

export interface StayFacts {
  operator: Operator;
  run: VersionRun;
  /** The version's record before this check, if it had one. */
  record: VersionRecord | undefined;
  /** The operator's other records. */
  others: VersionRecord[];
  /** The cause of a failure that this check has seen. */
  failure: string | undefined;
  now: number;
}

/** Whether the operator has a version whose InstallPlan no check has asked for yet. */
export function lacksOrigin({ kind, versions }: Operator, known: VersionRecord[]): boolean {
  const isKnown = (run: VersionRun): boolean =>
    known.some(({ bundle, stays }) => {
      const stay = stays?.at(-1);
      return bundle === run.name && stay?.origin !== undefined && Date.parse(stay.from) >= run.since;
    });
  return kind === 'Subscription' && versions.some((run) => run.phase !== 'waiting' && !isKnown(run));
}

/** Brings a version's stays up to date with one check. A stay is one period in which the operator had that version. */
export function advanceStays(facts: StayFacts): Stay[] | undefined {
  const { run, record, failure } = facts;
  if (run.phase === 'waiting') return record?.stays;
  const stays = withReturn(facts);
  const stay = stays.at(-1) as Stay;
  const seen = { ran: stay.ran || run.phase !== 'installing', failure: stay.failure ?? failure };
  return stays.with(-1, withoutUndefined({ ...stay, ...seen, ...arrivalIn(facts, stay, stays.at(-2)) }));
}

/** Returns the version's stays, with a new one added if the version is new or has been installed again. */
function withReturn({ operator, run, record, others, now }: StayFacts): Stay[] {
  const { stays = [], until } = record ?? {};
  const last = stays.at(-1);
  const placed = { from: timestamp(run.heldUntil ?? run.since), ran: false };
  if (!last) return [placed];
  const began = Date.parse(last.from);
  const followedBy = (next: Stay): Stay[] =>
    [...stays.with(-1, { ...last, until: until ?? next.from }), next].slice(-STAYS_KEPT);
  // A later `since` means a new install of a CSV. For a ClusterExtension, any write of its status moves `since`, so the
  // record must have ended too.
  if (run.since > began && (operator.kind === 'Subscription' || until)) return followedBy(placed);

  const successor = latestStay(others, now)?.from ?? 0;
  if (!until || run.phase === 'replaced' || successor <= began) return stays;
  // The CSV was there all along, and took over again when its successor was removed.
  const cameUp = run.healthy.at(-1)?.from ?? 0;
  return followedBy({ from: timestamp(cameUp > successor ? cameUp : now), ran: false, origin: last.origin });
}

function arrivalIn(
  { operator, run, others }: StayFacts,
  stay: Stay,
  earlier: Stay | undefined,
): Pick<Stay, 'origin' | 'after'> {
  if (operator.kind === 'ClusterExtension') return { origin: { cause: 'automatic' } };
  const plans = operator.planning?.plans;
  // An unknown origin is looked for again, since this caller may have the right to list plans that another lacked.
  if (plans === undefined || (stay.origin && stay.origin.cause !== 'unknown')) return {};
  const other = latestStay(others, Date.parse(stay.from));
  const own = earlier && { bundle: run.name, from: Date.parse(earlier.from) };
  const predecessor = own && own.from > (other?.from ?? 0) ? own : other;
  return arrivalOf(run, plans ?? [], predecessor, own?.from);
}

function latestStay(records: VersionRecord[], notAfter: number): Predecessor | undefined {
  return records
    .flatMap(({ bundle, stays = [] }) => stays.map(({ from }) => ({ bundle, from: Date.parse(from) })))
    .filter(({ from }) => from <= notAfter)
    .sort((a, b) => a.from - b.from)
    .at(-1);
}
