import { listInstallPlans } from '../../adapters/kube/install-plans.ts';
import { PlanStore, type StoredPlans } from '../../adapters/kube/plan-store.ts';
import { messageOf } from '../../base/errors.ts';
import { groupsOf } from '../../base/lists.ts';
import {
  isPlanDue,
  type PlanCounts,
  planCounts,
  showsConsent,
  UNKNOWN_COUNTS,
} from '../../domain/approval/next-state.ts';
import { awaitsApproval, type OperatorPlan } from '../../domain/approval/plan.ts';
import { operatorPolicy } from '../../domain/approval/policy.ts';
import type { PlanState } from '../../domain/approval/state.ts';
import { advanceEvidence } from '../../domain/evidence/advance.ts';
import { isInScope } from '../../domain/evidence/record.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { PlanRecord } from '../../domain/record/records.ts';
import { type PlanRelease, waitingPlan } from '../../domain/release/plan-release.ts';
import type { Pass } from '../context.ts';
import { deliverNotifications } from '../notify.ts';
import type { EvidenceLook } from '../operators.ts';
import { clauseOf } from './foresee.ts';
import type { PlanSite } from './namespace-review.ts';
import { NamespaceRun } from './namespace-run.ts';
import { type ListedCatalogs, PlanCatalogs } from './plan-catalogs.ts';
import { forgetEmptied, planOutbox } from './upkeep.ts';

export interface PlanResults {
  records: PlanRecord[];
  counts: PlanCounts;
  /** Why plans that someone has asked the poller to approve could not be looked at. */
  faults: string[];
  /** With the option `survey`: each plan that waits. Absent if this pass didn't look at the plans. */
  releases?: PlanRelease[] | undefined;
}

type Namespace = [Operator, ...Operator[]];

/** The InstallPlans of one cluster, in one pass. Nothing here throws. */
export class Plans {
  readonly #pass: Pass;
  readonly #store: PlanStore;
  readonly #catalogs: PlanCatalogs;
  readonly #records: PlanRecord[] = [];
  readonly #faults: string[] = [];
  readonly #releases: PlanRelease[] = [];
  /** By namespace. */
  readonly #stored = new Map<string, StoredPlans>();
  #unreadable: string | null = null;
  #operators: EvidenceLook | string | null = null;

  constructor(pass: Pass, catalogs: ListedCatalogs) {
    this.#pass = pass;
    this.#store = new PlanStore(pass.api, pass.options.stateNamespace);
    this.#catalogs = new PlanCatalogs(pass, catalogs);
  }

  /**
   * Reads the namespaces' states, and also the operators if the plans are due for a check. Call this before the pass
   * records evidence, so that the evidence includes these operators.
   */
  async read(): Promise<void> {
    try {
      for (const one of await this.#store.list()) if (this.#isOurs(one)) this.#stored.set(one.namespace, one);
    } catch (error) {
      this.#unreadable = `the namespace's state can't be read (${clauseOf(error)})`;
    }
    if (await this.#isDue()) this.#operators = await this.#pass.operators.look(false);
  }

  /** Checks each pending plan, and approves the plans that the controls allow. */
  async review(): Promise<PlanResults> {
    const pass = this.#pass;
    const { options, clock } = pass;
    const read = this.#operators;
    if (typeof read === 'string') {
      if (options.plans?.configured || this.#states().some(showsConsent))
        this.#faults.push(`No InstallPlan was checked, because the Subscriptions can't be read: ${read}.`);
    } else if (read) {
      const chosen = groupsOf(read.look.operators, ({ namespace }) => namespace).filter((one) =>
        this.#isOfInterest(one),
      );
      const site = chosen.length > 0 && (await this.#siteOf(read));
      if (site) await Promise.all(chosen.map((operators) => this.#take(site, operators)));
      if (options.write) await forgetEmptied(pass, this.#store, this.#stored, read);
    }
    for (const fault of this.#faults) pass.warn(fault);
    const outboxes = [...this.#stored.values()].flatMap((one) => planOutbox(pass, this.#store, one));
    if (options.write) await deliverNotifications(pass, outboxes);
    return {
      records: this.#records.toSorted((a, b) => a.namespace.localeCompare(b.namespace)),
      faults: this.#faults,
      releases: read && typeof read !== 'string' ? this.#releases : undefined,
      counts: this.#unreadable ? UNKNOWN_COUNTS : planCounts(this.#states(), clock.now()),
    };
  }

  async #take(site: PlanSite, operators: Namespace): Promise<void> {
    const [{ namespace }] = operators;
    const stored = this.#stored.get(namespace) ?? null;
    let run: NamespaceRun | undefined;
    try {
      const plans = await this.#plansOf(operators, stored);
      const { clusterHold, stateFault } = site;
      run = new NamespaceRun(this.#pass, site, { namespace, operators, plans, stored, clusterHold, stateFault });
      await run.run();
    } catch (error) {
      const fault = `The InstallPlans of namespace ${namespace} could not be checked: ${messageOf(error)}`;
      // The page shows every waiting plan, so it must also show a namespace that could not be checked.
      const matters = this.#pass.options.survey || operators.some((operator) => this.#hasAsked(operator));
      if (matters) this.#faults.push(fault);
      else this.#pass.warn(fault);
    }
    this.#records.push(...(run?.records ?? []));
    const release = this.#pass.options.survey && run?.review && waitingPlan(run.review);
    if (release) this.#releases.push(release);
    if (run?.seen.stored) this.#stored.set(namespace, run.seen.stored);
  }

  /**
   * Whether a stored state is in this pass's scope. Two clusters in the config file may be different namespaces of one
   * real cluster, and share a state namespace.
   */
  #isOurs({ namespace: installNamespace, state }: StoredPlans): boolean {
    if (typeof state !== 'object') return true;
    const { namespaces } = this.#pass.options.evidence;
    return ['', ...state.catalogs].some((catalog) => isInScope(namespaces, { installNamespace, catalogs: [catalog] }));
  }

  #states(): PlanState[] {
    return [...this.#stored.values()].flatMap(({ state }) => (typeof state === 'object' ? state : []));
  }

  /**
   * Whether this pass checks the InstallPlans. If a cluster doesn't use approvals and has catalogs to watch, its plans
   * are checked only when the pass has listed the operators anyway.
   */
  async #isDue(): Promise<boolean> {
    const { operators, options, clock } = this.#pass;
    const { scheduled, configured, only } = options.plans ?? {};
    if (only || (scheduled && (configured || this.#stored.size > 0 || !this.#catalogs.watchesAny()))) return true;
    if (this.#states().some((state) => isPlanDue(state, clock.now()))) return true;
    return (await operators.looks()).some(({ look }) => look.kind === 'Subscription');
  }

  /**
   * Whether to check this namespace's plans. A namespace whose catalogs are all ignored is left alone, unless one of
   * its operators has opted in.
   */
  #isOfInterest(operators: Namespace): boolean {
    const { evidence, plans } = this.#pass.options;
    return operators.some((operator) => {
      if (!isInScope(evidence.namespaces, operator) || !plans?.includes(operator)) return false;
      const { namespace, planning, catalogs } = operator;
      const hasPlans = planning?.needsApproval || planning?.plans?.some(awaitsApproval);
      const matters = plans.only || this.#hasAsked(operator) || this.#catalogs.isWatched(catalogs[0] ?? '');
      return this.#stored.has(namespace) || (hasPlans && matters);
    });
  }

  /** Whether the operator has opted in, has an approval, or has an invalid setting that may be an attempt at either. */
  #hasAsked(operator: Operator): boolean {
    const { auto, approval, problem } = operatorPolicy(operator, this.#pass.options, undefined, this.#pass.clock.now());
    return auto || approval !== null || problem !== null;
  }

  async #siteOf({ look, shards }: EvidenceLook): Promise<PlanSite> {
    const { states, options } = this.#pass;
    const isUsable = shards?.every(({ fault }) => fault !== 'newer-format');
    const evidenceFault = isUsable ? null : "this cluster's evidence can't be read, or is from a newer release";
    const kept = groupsOf(shards?.flatMap(({ records }) => records) ?? [], (record) => record.installNamespace);
    const byNamespace = new Map(kept.map((group) => [group[0].installNamespace, group]));
    return {
      store: this.#store,
      catalogs: this.#catalogs,
      clusterHold: await states.hold(),
      stateFault: this.#unreadable ?? evidenceFault,
      recordsOf: (operators) =>
        advanceEvidence(byNamespace.get(operators[0]?.namespace ?? '') ?? [], { ...look, operators }, options.evidence),
    };
  }

  /**
   * Returns a namespace's InstallPlans. The read of the operators has already listed the plans wherever an operator is
   * changing, so few namespaces need another list.
   */
  async #plansOf(operators: Namespace, stored: StoredPlans | null): Promise<OperatorPlan[]> {
    const { api, clock } = this.#pass;
    const listed = operators.find(({ planning }) => planning?.plans)?.planning?.plans;
    const state = typeof stored?.state === 'object' ? stored.state : undefined;
    // The plans that were listed with the operators may be older than the state, and then lack a plan that another
    // poller has just recorded.
    if (listed && (!state?.pending || listed.some(({ uid }) => uid === state.pending?.uid))) return listed;
    const refused = operators.some(({ planning, health }) => planning?.plans === null && health !== 'healthy');
    const wasBusy = state && (state.pending !== undefined || isPlanDue(state, clock.now()));
    return refused || wasBusy ? listInstallPlans(api, operators[0].namespace) : [];
  }
}
