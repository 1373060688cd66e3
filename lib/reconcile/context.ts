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
  /** The answers that registries have given to any pass since the last tick. */
  answerPool?: AnswerPool | undefined;
  clock: Clock;
  report: Report;
  notifier?: Notifier | undefined;
  /** Makes this cluster's read of its operators queue behind the reads of other clusters. */
  inTurn?: InTurn | undefined;
  /** The cache of catalog content. Without one, this pass shares its reads with no other pass. */
  reads?: Reads | undefined;
  /**
   * Reads the upstream clusters that the patterns in `after` name. Absent without a config file, because only that file
   * says where the clusters are.
   */
  upstreams?: ((view: CatalogView, after: string[]) => Promise<Chain>) | undefined;
  /** Reads the evidence of the upstream clusters, for an operator of the CatalogSource `namespace/name`. */
  upstreamEvidence?: ((catalog: string, after: string[]) => Promise<EvidenceChain>) | undefined;
  /** Asks the cluster's `verify` checks, if it has any. */
  verifier?: Verifier | undefined;
}

export interface Scope {
  /** Empty means all namespaces. */
  namespaces: string[];
  includes?: (name: string) => boolean;
  kind?: CatalogKind | undefined;
}

/** Which InstallPlans a pass looks at. */
export interface PlanScope {
  /** Whether the command's NAME and -n select this operator. */
  includes(operator: Pick<Operator, 'namespace' | 'catalogs'>): boolean;
  /** True if the config file has entries under `operators` for this cluster. */
  configured: boolean;
  /** True if the job asks for a check of the InstallPlans, even if no catalog is due. */
  scheduled: boolean;
  /** True if the pass checks only InstallPlans, and no catalog. */
  only: boolean;
}

export interface PassOptions extends Governance {
  /** If false, the pass changes nothing, and only says what it would do. */
  write: boolean;
  trigger: string;
  scope: Scope;
  /** Chooses the catalogs to check. The default is all of them. A catalog with a roll in flight is always checked. */
  due?: (catalog: { name: string; image: string | null }, policy: Policy) => boolean;
  /** Whether to clean up the records of deleted catalogs. The default is true. */
  sweep?: boolean;
  /** Absent for a pass that leaves InstallPlans alone. */
  plans?: PlanScope | undefined;
  stateNamespace: string;
  evidence: EvidenceRules;
  /** Set if a command runs this pass, to carry out its request. */
  command?: CommandRun | undefined;
  /** After this time the pass waits for nothing, and leaves its rolls to the next one. */
  waitUntil: number;
  /** Ends the pass's waits at once, as if `waitUntil` had come. */
  stopWaiting?: AbortSignal | undefined;
  /** A gate waits for an image until this time. The default is `waitUntil`. */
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
