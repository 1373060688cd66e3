import type { KubeApi } from '../adapters/kube/api.ts';
import type { Nodes } from '../adapters/kube/nodes.ts';
import type { InTurn } from '../adapters/kube/turns.ts';
import type { ImageSources, RegistrySettings } from '../adapters/registry/image-sources.ts';
import type { OpenRepository } from '../adapters/registry/lookups.ts';
import type { AnswerPool } from '../adapters/registry/tick-answers.ts';
import type { Notifier } from '../adapters/telemetry/notification.ts';
import type { Verifier } from '../adapters/verify/verifier.ts';
import type { Clock } from '../base/clock.ts';
import type { EvidenceChain } from '../domain/approval/route.ts';
import type { EvidenceRules } from '../domain/evidence/advance.ts';
import type { Operator } from '../domain/health/operator.ts';
import type { CatalogKind } from '../domain/olm/catalog.ts';
import type { CatalogView } from '../domain/olm/catalog-view.ts';
import type { Governance, Policy } from '../domain/policy/policy.ts';
import type { Chain } from '../domain/promotion/upstream.ts';
import type { CatalogDetail } from '../domain/record/detail.ts';
import type { Report, Subject } from '../domain/record/records.ts';
import type { CommandRun } from '../domain/request.ts';
import type { Reads } from './content/image-reads.ts';
import type { Operators } from './operators.ts';
import type { RollSlots } from './roll-slots.ts';
import type { States } from './state-namespace.ts';

/** What a host wires up for one cluster. */
export interface Adapters {
  cluster: string;
  api: KubeApi;
  openRepository: OpenRepository;
  registrySettings?: RegistrySettings;
  /** The registries' answers to all passes since the last tick. */
  answerPool?: AnswerPool | undefined;
  clock: Clock;
  report: Report;
  notifier?: Notifier | undefined;
  /** Queues the reading of operators behind other clusters'. */
  inTurn?: InTurn | undefined;
  /** Without it, a gate shares its reads with no other pass. */
  reads?: Reads | undefined;
  /** Reads the clusters that these patterns name. Only a config file says where they are. */
  upstreams?: ((view: CatalogView, after: string[]) => Promise<Chain>) | undefined;
  /** Reads the evidence of those clusters, for an operator of the CatalogSource `namespace/name`. */
  upstreamEvidence?: ((catalog: string, after: string[]) => Promise<EvidenceChain>) | undefined;
  /** Asks the cluster's `verify` checks, if it has any. */
  verifier?: Verifier | undefined;
}

export interface Scope {
  /** Empty for all of them. */
  namespaces: string[];
  includes?: (name: string) => boolean;
  kind?: CatalogKind | undefined;
}

/** Which InstallPlans a pass looks at. */
export interface PlanScope {
  /** Whether the command's NAME and -n take in this operator. */
  includes(operator: Pick<Operator, 'namespace' | 'catalogs'>): boolean;
  /** The cluster has entries in `operators`. */
  configured: boolean;
  /** The job calls for a look, even if no catalog is due. */
  scheduled: boolean;
  /** The pass checks no catalog. */
  only: boolean;
}

export interface PassOptions extends Governance {
  /** False only looks, and says what it would do. */
  write: boolean;
  trigger: string;
  scope: Scope;
  /** Which catalogs to check; all by default. One with a roll in flight is checked regardless. */
  due?: (catalog: { name: string; image: string | null }, policy: Policy) => boolean;
  /** Whether to tidy the records of deleted catalogs; true by default. */
  sweep?: boolean;
  /** Absent for a pass that leaves InstallPlans alone. */
  plans?: PlanScope | undefined;
  stateNamespace: string;
  evidence: EvidenceRules;
  /** Set if a command runs this pass, to carry out its request. */
  command?: CommandRun | undefined;
  /** After this time the pass waits for nothing, and leaves its rolls to the next one. */
  waitUntil: number;
  /** Brings that time forward to now. */
  stopWaiting?: AbortSignal | undefined;
  /** A gate waits for an image until this time; `waitUntil` by default. */
  readUntil?: number | undefined;
  candidateDeadlineMs: number;
  /** Gathers what the status page shows of operators, and reads what a person needs to decide on a plan. */
  survey?: boolean | undefined;
  /** Called just before each catalog's record is reported. */
  describe?: ((subject: Subject, detail: CatalogDetail) => void) | undefined;
}

/** What the catalogs of one pass share. */
export interface Pass extends Adapters {
  options: PassOptions;
  sources: ImageSources;
  nodes: Nodes;
  operators: Operators;
  states: States;
  reads: Reads;
  ended: AbortSignal;
  slots: RollSlots;
  /** Reports each distinct message once. */
  warn(message: string): void;
}
