import { listInstallPlans } from '../../adapters/kube/install-plans.ts';
import { PlanStore, type StoredPlans } from '../../adapters/kube/plan-store.ts';
import { hasCode, messageOf } from '../../base/errors.ts';
import { groupsOf } from '../../base/lists.ts';
import { isPlanDue, type PlanCounts, planCounts, UNKNOWN_COUNTS } from '../../domain/approval/next-state.ts';
import { awaitsApproval, type OperatorPlan } from '../../domain/approval/plan.ts';
import { operatorPolicy } from '../../domain/approval/policy.ts';
import type { PlanState } from '../../domain/approval/state.ts';
import { advanceEvidence } from '../../domain/evidence/advance.ts';
import { isInScope } from '../../domain/evidence/record.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { Policy } from '../../domain/policy/policy.ts';
import type { PlanRecord } from '../../domain/record/records.ts';
import { eventId, isPending } from '../../domain/state/events.ts';
import type { Pass } from '../context.ts';
import { deliverNotifications, type Outbox } from '../notify.ts';
import type { EvidenceLook } from '../operators.ts';
import { clauseOf } from './foresee.ts';
import { NamespaceRun, type PlanSite } from './namespace-run.ts';

/** A CatalogSource that the pass has listed, by `namespace/name`. */
export type ListedCatalogs = ReadonlyMap<string, { imageID: string | null; policy: Policy }>;

export interface PlanResults {
  records: PlanRecord[];
  counts: PlanCounts;
  /** Why the plans of some namespaces could not be looked at. */
  faults: string[];
}

type Namespace = [Operator, ...Operator[]];

/** Looks at the pending InstallPlans of a cluster, and approves those whose checks pass. It never throws. */
export async function reviewPlans(pass: Pass, catalogs: ListedCatalogs): Promise<PlanResults> {
  const { api, options, clock } = pass;
  const store = new PlanStore(api, options.stateNamespace);
  const listed = await store.list().catch((error: unknown) => `its state can't be read (${clauseOf(error)})`);
  const stored = new Map(typeof listed === 'string' ? [] : listed.map((one) => [one.namespace, one]));
  const states = (): PlanState[] =>
    [...stored.values()].flatMap(({ state }) => (typeof state === 'object' ? state : []));
  const records: PlanRecord[] = [];
  const faults: string[] = [];

  const read = (await isDue(pass, states())) ? await pass.operators.look(false) : null;
  if (typeof read === 'string' && (options.plans?.configured || stored.size > 0))
    faults.push(`No InstallPlan was looked at, because the Subscriptions can't be read: ${read}.`);
  if (read && typeof read === 'object') {
    const namespaces = groupsOf(read.look.operators, ({ namespace }) => namespace);
    const chosen = namespaces.filter((operators) => isOfInterest(pass, catalogs, operators, stored));
    const site = chosen.length > 0 && (await siteOf(pass, catalogs, read, store, listed));
    const review = async (operators: Namespace): Promise<void> => {
      const [{ namespace }] = operators;
      const before = stored.get(namespace) ?? null;
      const run = site && new NamespaceRun(pass, site, operators, await plansOf(pass, operators, before), before);
      if (!run) return;
      await run.run().finally(() => {
        records.push(...run.records);
        if (run.stored) stored.set(namespace, run.stored);
      });
    };
    await Promise.all(
      chosen.map((operators) =>
        review(operators).catch((error: unknown) => {
          faults.push(
            `The InstallPlans of namespace ${operators[0].namespace} could not be checked: ${messageOf(error)}`,
          );
        }),
      ),
    );
    if (options.write)
      await forgetEmptied(pass, store, stored, new Set(namespaces.map(([{ namespace }]) => namespace)));
  }
  for (const fault of faults) pass.warn(fault);
  if (options.write)
    await deliverNotifications(
      pass,
      [...stored.values()].flatMap((one) => outboxOf(pass, store, one)),
    );
  records.sort((a, b) => a.namespace.localeCompare(b.namespace));
  return { records, faults, counts: typeof listed === 'string' ? UNKNOWN_COUNTS : planCounts(states(), clock.now()) };
}

/** A cluster that doesn't use approvals must not pay for more lists of its operators than health makes anyway. */
async function isDue({ operators, options: { plans }, clock }: Pass, states: PlanState[]): Promise<boolean> {
  if (plans?.scheduled && (plans.configured || states.length > 0)) return true;
  if (states.some((state) => isPlanDue(state, clock.now()))) return true;
  return plans?.only === true || (await operators.looks()).some(({ look }) => look.kind === 'Subscription');
}

/** A namespace whose catalogs are all ignored is left alone, unless one of its operators has opted in. */
function isOfInterest(
  { options, clock }: Pass,
  catalogs: ListedCatalogs,
  operators: Namespace,
  stored: Map<string, StoredPlans>,
): boolean {
  const own = operators.filter((one) => isInScope(options.evidence.namespaces, one) && options.plans?.includes(one));
  if (own.length === 0) return false;
  if (stored.has(operators[0].namespace)) return true;
  return own.some((operator) => {
    const { auto, approval, problem } = operatorPolicy(operator, options, undefined, clock.now());
    const watched = (catalogs.get(operator.catalogs[0] ?? '')?.policy.mode ?? 'ignore') !== 'ignore';
    const hasPlans = operator.planning?.needsApproval || operator.planning?.plans?.some(awaitsApproval);
    return problem !== null || (hasPlans && (watched || auto || approval !== null));
  });
}

async function siteOf(
  { states, options }: Pass,
  catalogs: ListedCatalogs,
  { look, shards }: EvidenceLook,
  store: PlanStore,
  listed: StoredPlans[] | string,
): Promise<PlanSite> {
  const isUsable = shards?.every(({ fault }) => fault !== 'newer-format');
  const evidenceFault = isUsable ? null : "this cluster's evidence can't be read, or is from a newer release";
  const kept = groupsOf(shards?.flatMap(({ records }) => records) ?? [], (record) => record.installNamespace);
  const byNamespace = new Map(kept.map((group) => [group[0].installNamespace, group]));
  return {
    store,
    clusterHold: await states.hold(),
    stateFault: typeof listed === 'string' ? listed : evidenceFault,
    catalogControls: new Map([...catalogs].map(([key, { policy }]) => [key, policy.controls])),
    imageIDs: new Map([...catalogs].map(([key, { imageID }]) => [key, imageID])),
    recordsOf: (operators) =>
      advanceEvidence(byNamespace.get(operators[0]?.namespace ?? '') ?? [], { ...look, operators }, options.evidence),
  };
}

/** Health has listed the plans wherever an operator is not at rest. Only a namespace that has just come to rest needs a list. */
async function plansOf(
  { api, clock }: Pass,
  operators: Namespace,
  stored: StoredPlans | null,
): Promise<OperatorPlan[]> {
  const listed = operators.find(({ planning }) => planning?.plans)?.planning?.plans;
  if (listed) return listed;
  const state = typeof stored?.state === 'object' ? stored.state : undefined;
  const refused = operators.some(({ planning, health }) => planning?.plans === null && health !== 'healthy');
  const wasBusy = state && (state.pending !== undefined || isPlanDue(state, clock.now()));
  return refused || wasBusy ? listInstallPlans(api, operators[0].namespace) : [];
}

/** Only the team's own poller drops a namespace's controls, since it records them again if Subscriptions come back. */
async function forgetEmptied(
  { options, clock, notifier, warn }: Pass,
  store: PlanStore,
  stored: Map<string, StoredPlans>,
  inUse: Set<string>,
): Promise<void> {
  for (const one of [...stored.values()].filter(({ namespace }) => !inUse.has(namespace))) {
    const { state } = one;
    if (typeof state !== 'object') continue;
    const unsent = notifier && state.events.some((event) => isPending(event, clock.now()));
    try {
      if (options.replacesControls && !unsent) {
        await store.remove(one);
        stored.delete(one.namespace);
      } else if (state.pending) {
        stored.set(one.namespace, await store.save({ ...state, pending: undefined, checkAgainAt: undefined }, one));
      }
    } catch (error) {
      if (!hasCode(error, 'conflict', 'not-found'))
        warn(`The state of the emptied namespace ${one.namespace} stays: ${messageOf(error)}`);
    }
  }
}

function outboxOf({ cluster }: Pass, store: PlanStore, first: StoredPlans): Outbox<PlanState>[] {
  let stored = first;
  const { namespace, state } = first;
  if (typeof state !== 'object') return [];
  return [
    {
      state,
      async save(next) {
        stored = await store.save(next, stored);
        return true;
      },
      async load() {
        stored = (await store.get(namespace)) ?? stored;
        return typeof stored.state === 'object' ? stored.state : null;
      },
      newsOf: (event) => ({
        ...{ id: eventId(state, event), event: event.type, at: event.at, cluster, message: event.message },
        ...{ kind: event.plan ? 'InstallPlan' : 'Namespace', namespace, name: event.plan ?? '' },
        ...{ image: null, follow: null, target: null, episode: null },
      }),
    },
  ];
}
