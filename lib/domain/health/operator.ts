import { oneLine } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';
import type { OperatorPlan } from '../approval/plan.ts';
import { conditionOf, type Of } from '../diagnosis/objects.ts';
import { quotedCommand } from '../olm/catalog-command.ts';
import type { Subscription } from '../olm/subscription.ts';
import type { Annotations } from '../policy/settings.ts';
import type { OperatorRelease } from '../resolution/offer.ts';
import { RECENT } from './crashes.ts';
import type { VersionRun } from './version-run.ts';

export type Health = 'settling' | 'healthy' | 'failed' | 'unknown';

export const UPGRADE_DEADLINE = 15 * MINUTE;
export const AWAITS_APPROVAL = 'awaits approval';
const DEPRECATIONS = ['Deprecated', 'PackageDeprecated', 'ChannelDeprecated', 'BundleDeprecated'];
export const HEALTHY: OperatorStanding = { health: 'healthy', doing: null };

/** One Subscription or ClusterExtension, and how its operator fares. */
export interface Operator extends OperatorStanding {
  kind: 'Subscription' | 'ClusterExtension';
  /** Empty for a ClusterExtension. */
  namespace: string;
  installNamespace: string;
  name: string;
  package: string;
  channel: string | null;
  installed: OperatorRelease | null;
  /** Those that it draws on, as a command takes them. */
  catalogs: string[];
  deprecated: string | null;
  /** The CSV or bundle that its standing is about. Empty if it has failed and no version is at fault. */
  csv: string;
  /** When a catalog brought that version, if the objects show it. */
  broughtAt?: number | undefined;
  /** The last time that it was down after it had run. */
  downAt?: number | undefined;
  /** The Subscription's or ClusterExtension's own. */
  uid: string;
  generation: number;
  /** The versions that it has, is leaving or is on its way to, oldest first. */
  versions: VersionRun[];
  /** For the moment, nothing tells which one it is on its way to. */
  undecided?: boolean;
  /** Its trouble has nothing to do with the catalogs that it selects, as when its package is mistyped. */
  unrelated?: boolean;
  /** Absent for a ClusterExtension, which has no InstallPlans. */
  planning?: Planning;
}

/** How a Subscription stands to the InstallPlans of its namespace. */
export interface Planning {
  /** Its own `installPlanApproval` is Manual. */
  manual: boolean;
  /** It or another Subscription of the namespace is Manual, which makes every plan there wait for approval. */
  needsApproval: boolean;
  /** Only the poller's own. */
  annotations: Annotations;
  /** The plan that it refers to, and the CSVs that its status names. Each may be empty. */
  planName: string;
  currentCSV: string;
  installedCSV: string;
  /** The namespace's plans. Undefined if nothing called for them, and null if they may not be listed. */
  plans: OperatorPlan[] | null | undefined;
}

export interface OperatorStanding {
  health: Exclude<Health, 'unknown'>;
  /** Follows the operator's name: "awaits approval". Null if it is healthy. */
  doing: string | null;
  /** OLM's own words. */
  detail?: string;
  /** It waits for a person, for itself or for a neighbour, which may take any time. */
  paused?: boolean;
  /** OLM v1 may not tell since when, so a catalog's state times it too. */
  retrying?: boolean;
}

/** Whether only its pods and InstallPlans can tell how it fares. */
export function needsDetail({ health, downAt }: Operator, now: number): boolean {
  return health !== 'healthy' || (downAt !== undefined && now - downAt <= RECENT);
}

export function deprecationOf(subject: Subscription | Of<'ClusterExtension'>): string | null {
  const deprecation = DEPRECATIONS.map((type) => conditionOf(subject, type)).find(Boolean);
  return deprecation ? oneLine(deprecation.message || deprecation.type) : null;
}

type Named = Pick<Operator, 'namespace' | 'name'>;

export function keyOf({ namespace, name }: Named): string {
  return `${namespace || 'clusterextension'}/${name}`;
}

/** The command that diagnoses an operator, in backticks. */
export function doctorCommand(operator: Named, cluster?: string): string {
  const { namespace, name } = operator;
  return quotedCommand(['doctor', ...(namespace ? [name, '-n', namespace] : [keyOf(operator)])], cluster);
}

/** A clause: "widget failed: install timeout". */
export function clauseOn({ name, doing, detail }: Operator): string {
  return `${name} ${doing ?? 'runs'}${detail ? `: ${oneLine(detail.replace(/\.$/, ''), 700)}` : ''}`;
}

export function failed(detail: string): OperatorStanding {
  return { health: 'failed', doing: 'failed', detail };
}

export function paused(doing: string, detail?: string): OperatorStanding {
  return { health: 'settling', doing, paused: true, ...(detail && { detail }) };
}

/** `lastedMs` is NaN if the start is unknown. */
export function underWay(lastedMs: number, verb: string, detail?: string): OperatorStanding {
  return lastedMs >= UPGRADE_DEADLINE
    ? { health: 'failed', doing: `has been ${verb} for over 15 minutes`, ...(detail && { detail }) }
    : { health: 'settling', doing: `is ${verb}` };
}
