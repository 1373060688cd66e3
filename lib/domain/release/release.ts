// A release is a catalog's next digest, or an InstallPlan. These types describe a release that has to wait.
import { parseVersion } from '../catalog/version.ts';
import type { EvidenceStanding } from '../evidence/standing.ts';

/** One thing that a release waits for. */
export interface ReleaseWait {
  /** The name of the control, as a record's `heldBy` or `unchecked` gives it. */
  check: string;
  /** A phrase that completes "waiting for …". */
  text: string;
  /**
   * - `time`: a soak, a delay or a window, which ends by itself.
   * - `turn`: an upstream cluster or the poller is still at work on the release.
   * - `approval`: a person may let the release through.
   * - `hold`: a person has stopped it on purpose.
   * - `repair`: something is wrong.
   */
  endedBy: 'time' | 'turn' | 'approval' | 'hold' | 'repair';
  until?: number | undefined;
  /** The upstream clusters that had yet to serve the digest. */
  unserved?: string[] | undefined;
  /** The wait counts as trouble only because those clusters may have skipped the digest. */
  mayBeSkipped?: boolean | undefined;
}

/** What a release does to one operator. */
export interface OperatorChange {
  package: string;
  /** Where the operator runs. Empty if that is not known, for example if the operator is a new dependency. */
  namespace: string;
  /** Versions, or CSV names where the version is not known. `to` is null if the operator doesn't move. */
  from: string | null;
  to: string | null;
  /** One of `diff`'s outcomes. */
  outcome: string;
  /** `old` means that the operator is in trouble, and this release's content is not the direct cause. */
  harm: 'new' | 'unknown' | 'old' | null;
  message: string | null;
  /** Null if the rights were not compared with those of the installed version. */
  newRights: { description: string; admin: boolean }[] | null;
  /** Null if no upstream cluster was asked. */
  evidence: EvidenceStanding | null;
}

export interface PendingRelease {
  /** In the order in which the release meets them. */
  waits: ReleaseWait[];
  /** The harmful changes are first. */
  changes: OperatorChange[];
  /** Sentences on what `changes` leaves out. */
  caveats: string[];
  /** True if the release waits for a person to act. */
  needsPerson: boolean;
}

export function changesMajorVersion({ from, to }: OperatorChange): boolean {
  const [before, after] = [from, to].map((version) => parseVersion(version ?? '')?.core[0]);
  return before !== undefined && after !== undefined && before !== after;
}

const GRAVEST_FIRST: ((change: OperatorChange) => boolean)[] = [
  ({ harm }) => harm === 'new',
  ({ evidence }) => evidence?.status === 'failed',
  ({ harm }) => harm === 'unknown',
  ({ evidence }) => evidence?.status === 'untested',
  changesMajorVersion,
  ({ harm }) => harm === 'old',
  ({ newRights }) => Boolean(newRights?.length),
  () => true,
];

export function harmFirst(changes: OperatorChange[]): OperatorChange[] {
  return changes
    .map((change) => ({ change, rank: GRAVEST_FIRST.findIndex((applies) => applies(change)) }))
    .sort((a, b) => a.rank - b.rank || a.change.package.localeCompare(b.change.package))
    .map(({ change }) => change);
}

/**
 * Whether nothing is wrong with the release, and nobody has stopped it. It may still wait for time or for an approval.
 */
export function isOnItsWay({ waits }: Pick<PendingRelease, 'waits'>): boolean {
  return waits.every(({ endedBy }) => endedBy !== 'hold' && endedBy !== 'repair');
}
