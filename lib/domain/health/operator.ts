import { oneLine } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';
import type { OperatorPlan } from '../approval/plan.ts';
import { conditionOf, type Of } from '../diagnosis/objects.ts';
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

/** One Subscription or ClusterExtension, and the health of its operator. */
export interface Operator extends OperatorStanding {
  kind: 'Subscription' | 'ClusterExtension';
  /** Empty for a ClusterExtension. */
  namespace: string;
  installNamespace: string;
  name: string;
  package: string;
  channel: string | null;
  installed: OperatorRelease | null;
  /** The catalogs that the operator uses, named as a command's argument names them. */
  catalogs: string[];
  deprecated: string | null;
  /** The CSV or bundle that `health` describes. Empty if the operator has failed and no version is at fault. */
  csv: string;
  /** When a catalog brought that version, if the objects show it. */
  broughtAt?: number | undefined;
  /** The last time that the operator was down after it had run. */
  downAt?: number | undefined;
  /** The uid and the generation are those of the Subscription or ClusterExtension. */
  uid: string;
  generation: number;
  /** The versions that the operator is leaving, runs or is upgrading to, oldest first. */
  versions: VersionRun[];
  /** OLM doesn't show at present which version the operator is upgrading to. */
  undecided?: boolean;
  /**
   * The operator's problem has nothing to do with the catalogs that it selects. For example, its package name is
   * mistyped.
   */
  unrelated?: boolean;
  /** Absent for a ClusterExtension, which has no InstallPlans. */
  planning?: Planning;
}

/** What is known about a Subscription's InstallPlans and their approval. */
export interface Planning {
  /** The Subscription's own `installPlanApproval` is Manual. */
  manual: boolean;
  /** Some Subscription in the namespace is Manual, which makes every plan there wait for approval. */
  needsApproval: boolean;
  /** The Subscription's `catalog-poller/` annotations. */
  annotations: Annotations;
  /** The plan and the CSVs that the Subscription's status names. Each may be empty. */
  planName: string;
  currentCSV: string;
  installedCSV: string;
  /** The namespace's plans. Undefined if they were not needed, and null if they may not be listed. */
  plans: OperatorPlan[] | null | undefined;
}

export interface OperatorStanding {
  health: Exclude<Health, 'unknown'>;
  /** Words that follow the operator's name, such as "awaits approval". Null if the operator is healthy. */
  doing: string | null;
  /** OLM's own words. */
  detail?: string;
  /**
   * The operator waits for a person, for its own Upgradeable condition or for another operator. Such a wait has no
   * deadline.
   */
  paused?: boolean;
  /** OLM v1 is retrying. It may not say since when, so the catalog's state records when the retries were first seen. */
  retrying?: boolean;
}

/**
 * Whether the operator's pods and InstallPlans must be read to judge it, because it is unhealthy or was down recently.
 */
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

/** The arguments of the command that diagnoses an operator. */
export function doctorArguments(operator: Named): string[] {
  const { namespace, name } = operator;
  return ['doctor', ...(namespace ? [name, '-n', namespace] : [keyOf(operator)])];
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

/**
 * An install or upgrade is `settling` until the deadline, and then `failed`. `lastedMs` is NaN if the start is unknown.
 */
export function underWay(lastedMs: number, verb: string, detail?: string): OperatorStanding {
  return lastedMs >= UPGRADE_DEADLINE
    ? { health: 'failed', doing: `has been ${verb} for over 15 minutes`, ...(detail && { detail }) }
    : { health: 'settling', doing: `is ${verb}` };
}
