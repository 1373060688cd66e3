import type { Stored } from '../../adapters/kube/state-store.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { PollerError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import { operatorPolicy } from '../../domain/approval/policy.ts';
import { imageToUnpack, needsImpact, runChecks } from '../../domain/checks/run-checks.ts';
import { chooseTarget } from '../../domain/choose-target.ts';
import { expectedOnTag } from '../../domain/drift/expected.ts';
import { type CatalogHealth, type HealthFacts, judgeHealth } from '../../domain/health/catalog-health.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { ImpactAnswer, Observation, UnpackAnswer } from '../../domain/observation.ts';
import { annotatedControls, obeysRecordedControls, policyInForce } from '../../domain/policy/policy.ts';
import type { ForecastAnswer } from '../../domain/promotion/forecasts.ts';
import type { Chain, Promotion } from '../../domain/promotion/upstream.ts';
import { type OpenRequest, openRequest } from '../../domain/request.ts';
import { withContents } from '../../domain/state/digests.ts';
import { isInFlight } from '../../domain/state/in-flight.ts';
import { isUrgent } from '../../domain/state/provenance.ts';
import { withSpec } from '../../domain/state/spec-changes.ts';
import type { CatalogState } from '../../domain/state/state.ts';
import type { Pass } from '../context.ts';
import type { Snapshot } from '../drivers/driver.ts';
import type { ImpactGate } from '../impact/gate.ts';
import { observeDrift } from './observe-drift.ts';
import { digestBehind, wouldUnpack } from './observe-image.ts';
import { observeLock } from './observe-lock.ts';
import { podsAgainstRequest, SignatureLookups } from './observe-signatures.ts';

/** How often the registry is asked again while a roll waits. */
const ANSWERS_LAST = 15 * SECOND;
const ROUNDS = 4;

/** The answers that are slow to get: those of the registry, the gate and the upstream clusters. */
interface Answers {
  /** A mark from `ImageSources.mark`. Answers that the registry gave before this mark are too old to use. */
  since: number;
  at: number;
  /**
   * The facts (see `factsOf`) that have held at every read since these answers were fetched. Any other fact makes the
   * answers outdated, even a fact that held earlier and has come back.
   */
  basis: Set<string>;
  /**
   * True if the registry's answers may come from another pass. Such answers can show that nothing has changed, but the
   * registry is asked again before a step is taken.
   */
  reused?: boolean;
  impact?: ImpactAnswer;
  /**
   * The roll slot that a ClusterCatalog held when its impact was worked out. If the catalog has not kept that slot,
   * another ClusterCatalog may have rolled since, and the impact is outdated.
   */
  slot?: object | undefined;
  chain?: Promise<Chain>;
  forecasts: Map<string, ForecastAnswer>;
  unpacks?: { image: string; answer: UnpackAnswer };
}

/**
 * Reads everything that the decisions about one catalog need. To keep that fresh, the observer first gets the slow
 * answers, and then reads the cluster. If the cluster has changed meanwhile, it gets the slow answers again. For a
 * catalog that the poller won't change, the lists from the start of the pass are enough.
 */
export class Observer {
  readonly #pass: Pass;
  readonly #signatures: SignatureLookups;
  #gate: ImpactGate | undefined;
  #answers: Answers | undefined;
  snapshot: Snapshot;
  /** The latest observation. The record uses it if a later error ends the check. */
  latest: Observation | undefined;
  /** True once the catalog has been read again after the pass's lists. Until then, only the state may be written. */
  confirmed = false;

  constructor(pass: Pass, listed: Snapshot) {
    this.#pass = pass;
    this.#signatures = new SignatureLookups(pass);
    this.snapshot = listed;
  }

  /** Fails with `deleted` if the catalog has gone. */
  async observe(): Promise<Observation> {
    if (this.#answers) await this.#readCluster();
    const { clock } = this.#pass;
    let expired = this.#answers !== undefined && clock.now() - this.#answers.at >= ANSWERS_LAST;
    for (let round = 0; round < ROUNDS; round++, expired = false) {
      const began = clock.now();
      const [observation, asked] = await this.#ask(expired);
      this.latest = observation;
      const waited = observation.impact !== null && round === 0 && observation.now - began >= SECOND;
      if (!asked || !(this.#mayAct(observation) || waited)) return observation;
      await this.#readCluster();
    }
    throw new PollerError('conflict', 'The catalog kept changing during the check. The next pass checks it again.', {
      retryable: true,
    });
  }

  /** Notes that this pass has saved the state, so that its own write doesn't make the slow answers outdated. */
  async saved(stored: Stored): Promise<void> {
    this.snapshot = { ...this.snapshot, stored };
    this.#answers?.basis.add(`state ${stored.resourceVersion}`);
    await this.#gate?.keep(stored);
  }

  async #readCluster(): Promise<void> {
    const { states } = this.#pass;
    const stored = await states.get(this.snapshot.driver.view.identity);
    const [driver, clusterHold] = await Promise.all([this.snapshot.driver.readAgain(), states.hold()]);
    if (!driver) throw new PollerError('deleted', 'The catalog was deleted.');
    this.snapshot = { stored, clusterHold, driver };
    this.confirmed = true;
  }

  /** Builds an observation from the snapshot. The second value is true if a slow answer had to be fetched. */
  async #ask(expired: boolean): Promise<[Observation, boolean]> {
    const { clock, states, sources, operators, options } = this.#pass;
    const { driver, clusterHold } = this.snapshot;
    const { view } = driver;
    const { command } = options;
    const stored = states.stateOf(view.identity, this.snapshot.stored);
    const policy = policyInForce(view.catalog, states.governanceFor(options), stored, clock.now());
    if (policy.obeyed.length > 0) this.#pass.warn(obeysRecordedControls(policy.obeyed, options));

    const facts = factsOf(this.snapshot, stored);
    const last = this.#answers;
    const usable = last && !last.reused && !expired && facts.every((fact) => last.basis.has(fact));
    const basis = new Set(facts);
    const answers: Answers = usable
      ? { ...last, basis }
      : { since: last ? sources.mark() : 0, at: clock.now(), basis, forecasts: new Map() };
    this.#answers = answers;

    const { since } = answers;
    // The controls have already allowed a roll that is switching over. So that roll must not wait for the download of
    // the next push, or for an upstream cluster.
    const switching = view.rolling && !view.candidate;
    const reads = (): number => operators.reads + answers.forecasts.size + this.#signatures.reads;
    const readsBefore = reads();
    const pending =
      policy.mode === 'ignore' ? undefined : operators.of(view.identity, Date.parse(stored.health?.at ?? ''));
    const current = withSpec(stored, view, clock.now());
    const request = await this.#request({ view, state: current, policy }, since);
    const expected = !last && this.#pass.answerPool?.reuses ? expectedOnTag(view, current, policy) : undefined;
    const readPromotion =
      policy.after && !switching && !command && !request
        ? () => this.#promotion({ view, policy, state: current }, answers)
        : undefined;
    const { drift, found, locked, ...compared } =
      view.lock && policy.mode !== 'ignore' && !policy.problem
        ? await observeLock(this.#pass, driver, view.lock, {
            policy,
            state: current,
            since,
            expected,
            readPromotion,
            forecasts: answers.forecasts,
            signatures: switching || command || request ? undefined : this.#signatures,
          })
        : {
            ...(await observeDrift(this.#pass, driver, policy, current, since, expected)),
            locked: null,
            state: current,
          };
    answers.reused = drift.registryDigest === expected;
    const state = { ...compared.state, digests: withContents(compared.state.digests, drift.learnt) };
    const health = pending ? await this.#health({ view, state, drift, reading: await pending }) : null;
    const cheap: Observation = {
      ...{ view, policy, stored, state, clusterHold, command, request, drift, locked, health },
      configured: options.annotationsFor && { cluster: this.#pass.cluster, window: options.clusterWindow },
      durable: states.isDurable(view.identity, this.snapshot.stored),
      unreadableState: states.isReadable(this.snapshot.stored)
        ? null
        : (annotatedControls(view.catalog)?.stateNamespace ?? null),
      signatures: new Map(),
      impact: null,
      unpacks: null,
      now: clock.now(),
    };
    const verifies = policy.signatures.length > 0 && (!switching || request);
    const signed = verifies ? await this.#signatures.observe(cheap, found, since) : cheap;
    const asked = !usable || reads() > readsBefore;
    if (switching) return [signed, asked];
    const [gated, assessed] = await this.#withImpact(signed, found, answers);
    const [observation, read] = await this.#withUnpacking(gated, answers);
    return [observation, asked || assessed || read];
  }

  async #request(facts: Pick<Observation, 'view' | 'state' | 'policy'>, since: number): Promise<OpenRequest | null> {
    const { clock, options } = this.#pass;
    const request = openRequest({ ...facts, now: clock.now() }, options.command);
    if (!request || request.role === 'bystander') return request;
    // An error is ignored here. Without a signature rule, the digest is needed only for the record.
    const digest = await digestBehind(this.#pass, facts.view, request.change.image, since).catch(() => null);
    const resolved = { ...request, digest };
    if (facts.policy.signatures.length === 0) return resolved;
    const pods = await podsAgainstRequest(this.#pass, this.snapshot.driver, resolved, facts.state.digests, since);
    return { ...resolved, pods };
  }

  /**
   * Adds the impact to the observation, if a gate needs it. The second value is true if the impact was worked out anew.
   */
  async #withImpact(cheap: Observation, found: Found | undefined, answers: Answers): Promise<[Observation, boolean]> {
    if (!found || !needsImpact(cheap, chooseTarget(cheap))) return [cheap, false];
    const { identity } = cheap.view;
    const slot = identity.kind === 'ClusterCatalog' ? this.#pass.slots.heldBy(identity.uid) : undefined;
    const known = answers.impact?.assessment.digest === found.digest && answers.slot === slot && answers.impact;
    answers.slot = slot;
    this.#gate ??= new (await import('../impact/gate.ts')).ImpactGate(this.#pass, identity);
    answers.impact = known || (await this.#gate.assess(cheap, found));
    return [{ ...cheap, impact: answers.impact, now: this.#pass.clock.now() }, !known];
  }

  /**
   * Adds whether catalogd could unpack the image that a ClusterCatalog's spec is about to name. The second value is
   * true if the image had to be read anew.
   */
  async #withUnpacking(cheap: Observation, answers: Answers): Promise<[Observation, boolean]> {
    const image = this.#pass.options.write && imageToUnpack(cheap, chooseTarget(cheap));
    if (!image) return [cheap, false];
    const known = answers.unpacks?.image === image && answers.unpacks.answer;
    const answer = known || (await wouldUnpack(this.#pass, cheap.view, image, answers.since));
    answers.unpacks = { image, answer };
    return [{ ...cheap, unpacks: answer, now: this.#pass.clock.now() }, !known];
  }

  #health(facts: Omit<HealthFacts, 'deadlineMs'>): Promise<CatalogHealth> {
    const { operators, options } = this.#pass;
    return operators.explain(judgeHealth({ ...facts, deadlineMs: options.candidateDeadlineMs }));
  }

  async #promotion(
    { view, policy, state }: Pick<Observation, 'view' | 'policy' | 'state'>,
    answers: Answers,
  ): Promise<Promotion> {
    const { after, soakMs, controls } = policy;
    const unknown = {
      cluster: after?.join(', ') ?? '',
      unreadable: true,
      why: 'which only the config file can find (pass --config)',
    };
    answers.chain ??=
      this.#pass.upstreams?.(view, controls.after ?? []) ?? Promise.resolve({ upstreams: [unknown], earlier: [] });
    // Says whether the poller approves this operator's InstallPlans. The recorded controls are not read here, because
    // they can only withdraw an opt-in, and the plan then waits for a person.
    const approves = (operator: Operator): boolean =>
      operator.planning?.needsApproval === true &&
      operatorPolicy(operator, this.#pass.options, undefined, this.#pass.clock.now()).auto;
    const residents = this.#pass.operators.resident(view.identity, approves, Date.parse(state.health?.at ?? ''));
    const [chain, operators] = await Promise.all([answers.chain, residents]);
    return { ...chain, soakMs, serving: view.lock?.digest ?? '', operators };
  }

  #mayAct(observation: Observation): boolean {
    const { options, slots } = this.#pass;
    const { view, state } = observation;
    if (!options.write) return false;
    if (isInFlight(view, state) || observation.command || observation.request) return true;
    if (observation.policy.mode !== 'roll') return false;
    const target = chooseTarget(observation);
    const cleared = target.kind === 'roll' && runChecks(observation, target).kind === 'pass';
    return cleared && slots.take(view.identity, isUrgent(target.provenance));
  }
}

/**
 * Lists the facts that the slow answers depend on. A new fact appears when the spec changes, another poller writes the
 * state, a pod pulls an image, or a roll ends.
 */
function factsOf({ driver: { view }, stored }: Snapshot, state: CatalogState): string[] {
  const judged = [...view.allServing, ...(view.candidate?.ready ? [view.candidate] : [])];
  return [
    `spec ${view.generation}`,
    `state ${stored?.resourceVersion}`,
    ...judged.flatMap(({ pod, imageID }) => (imageID ? `${pod?.metadata.uid} ${imageID}` : [])),
    ...(isInFlight(view, state) ? [] : [`at rest on ${view.serving?.pod?.metadata.uid}`]),
  ];
}
