import { type CatalogPods, sortPods } from '../cluster/catalog-pods.ts';
import { type CatalogSource, identityOf, policyOf } from '../cluster/catalog-source.ts';
import { routedPods } from '../cluster/catalogs.ts';
import { catalogContainer, isReady } from '../cluster/pod.ts';
import { decide } from '../drift/decide.ts';
import { holdInEffect } from '../drift/policy.ts';
import { nextStep } from '../roll/next-step.ts';
import type { Situation } from '../roll/step.ts';
import { SECOND } from '../time/duration.ts';
import { checkCatalog } from './check.ts';
import type { Pass, View } from './context.ts';
import { patience } from './mirror-lag.ts';
import type { Plan } from './plan.ts';

/** How often the registry is asked again while a roll waits. */
const RECHECK_MS = 15 * SECOND;

/** Turns successive views of one catalog into plans, and knows when the registry's last answer is too old. */
export class Planner {
  readonly #pass: Pass;
  readonly #seen = new Set<string>();
  #since = 0;
  #patience: Promise<void> | undefined;
  #askedAt: number | undefined;
  #routed: { uid: string; since: number } | undefined;

  constructor(pass: Pass) {
    this.#pass = pass;
  }

  /** For when another poller has acted, perhaps on a newer answer than ours. */
  askAgain(): void {
    this.#since = this.#pass.sources.mark();
    this.#askedAt = this.#pass.clock.now();
  }

  /** `routes` also reads where the Service sends traffic, which only a pass that acts needs to know. */
  async plan({ catalog, pods: all, stored, clusterHold }: View, { routes }: { routes: boolean }): Promise<Plan> {
    const { clock, memory, options } = this.#pass;
    const identity = identityOf(catalog);
    const pods = sortPods(catalog, all);
    const state = memory.stateOf(identity, stored);
    const policy = policyOf(catalog, options.maxMode, clock.now());
    if (clusterHold) policy.hold ??= holdInEffect('the whole cluster', clusterHold, clock.now());
    this.#expireAnswers(pods);

    const check = await checkCatalog(this.#pass, catalog, pods, {
      policy,
      state,
      since: this.#since,
      patience: () => (this.#patience ??= patience()),
    });
    const routedSince = routes ? await this.#routedSince(catalog, pods) : null;
    const now = clock.now();
    const durable = memory.isDurable(identity, stored);
    const situation: Situation = {
      catalog,
      pods,
      policy,
      decision: decide({ judgement: check.serving, policy, state, durable, now }),
      registryDigest: check.registryDigest,
      serving: check.serving,
      candidate: check.candidate,
      handover: state.handover,
      routedSince,
      watchersBackAt: this.#pass.api.watchersBackAt,
      deadlineMs: options.candidateDeadlineMs,
      now,
    };
    return { situation, check, state, step: nextStep(situation) };
  }

  // A pod may have pulled after we last asked, so one that we haven't judged yet needs a newer answer.
  #expireAnswers(pods: CatalogPods): void {
    const before = this.#seen.size;
    for (const pod of [...pods.serving, ...pods.candidates.filter(isReady)]) {
      const { imageID } = catalogContainer(pod);
      if (imageID) this.#seen.add(`${pod.metadata.uid} ${imageID}`);
    }
    const now = this.#pass.clock.now();
    if (this.#askedAt === undefined) this.#askedAt = now;
    else if (this.#seen.size > before || now - this.#askedAt >= RECHECK_MS) this.askAgain();
  }

  async #routedSince(catalog: CatalogSource, pods: CatalogPods): Promise<number | null> {
    const [old] = pods.retiring;
    const [keeper, second] = pods.serving;
    const uid = (old ?? (keeper && second && isReady(keeper) ? keeper : undefined))?.metadata.uid;
    const routed = uid ? await routedPods(this.#pass.api, catalog) : [];
    // A Service that routes nowhere loses nothing when a pod leaves.
    const followed = uid && (old ? !routed.includes(uid) : routed.length === 0 || routed.includes(uid));
    if (!followed) this.#routed = undefined;
    else if (this.#routed?.uid !== uid) this.#routed = { uid, since: this.#pass.clock.now() };
    return this.#routed?.since ?? null;
  }
}
