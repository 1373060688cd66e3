import { isDeepStrictEqual } from 'node:util';
import type { Stored } from '../../adapters/kube/state-store.ts';
import { asPollerError, hasCode, messageOf } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import { runChecks } from '../../domain/checks/run-checks.ts';
import { chooseTarget } from '../../domain/choose-target.ts';
import type { Observation } from '../../domain/observation.ts';
import { type CatalogView, instanceId } from '../../domain/olm/catalog-view.ts';
import { ROLE_LABEL } from '../../domain/olm/labels.ts';
import { controlsToAnnotate } from '../../domain/policy/policy.ts';
import type { RunOutcome } from '../../domain/record/action.ts';
import { catalogRecord } from '../../domain/record/catalog-record.ts';
import { catalogDetail } from '../../domain/record/detail.ts';
import type { CatalogRecord, Subject } from '../../domain/record/records.ts';
import { type Plan, startsRoll } from '../../domain/roll/step.ts';
import { asStored } from '../../domain/state/bounds.ts';
import { hasEvent } from '../../domain/state/events.ts';
import { isInFlight } from '../../domain/state/in-flight.ts';
import { nextState } from '../../domain/state/next-state.ts';
import { isUrgent } from '../../domain/state/provenance.ts';
import { withReminder } from '../../domain/state/reminders.ts';
import { rollFinished } from '../../domain/state/roll-events.ts';
import { isBroughtBy } from '../../domain/state/served.ts';
import type { Pass } from '../context.ts';
import type { Snapshot } from '../drivers/driver.ts';
import { fileServed } from '../served.ts';
import { Observer } from './observe.ts';
import { Recorder } from './record.ts';
import { recordControls } from './record-controls.ts';

/** How many turns in a row may end in a conflict or an error before the pass gives up on an idle catalog. */
const SETBACKS = 4;
/** How many more turns a catalog gets once the pass's time is up. This is enough for the writes of one roll. */
const LATE_TURNS = 10;
const RECONNECT_MS = 20 * SECOND;

/**
 * Takes one catalog, of either kind, through a pass. `#turn` does the work, and the rest of the class waits and
 * retries.
 */
export class CatalogRun {
  readonly #pass: Pass;
  readonly #subject: Subject;
  readonly #observer: Observer;
  readonly #recorder: Recorder;
  readonly #outcome: RunOutcome;
  readonly #startedAt: number;
  /** The ids of the instances that the poller's own rolls brought in. */
  readonly #brought = new Set<string | undefined>();
  #plan: Plan | undefined;
  #rolledAt: number | undefined;
  #controlsRefused = false;

  constructor(pass: Pass, listed: Snapshot) {
    const { kind, namespace, name } = listed.driver.view.identity;
    this.#pass = pass;
    this.#subject = { cluster: pass.cluster, kind, namespace, name };
    this.#observer = new Observer(pass, listed);
    this.#recorder = new Recorder(pass, this.#subject);
    this.#outcome = { wrote: pass.options.write, rolled: false, queued: false, failure: null, interruption: null };
    this.#startedAt = pass.clock.now();
  }

  /** The state as last read or written. */
  get stored(): Stored | null {
    return this.#observer.snapshot.stored;
  }

  get view(): CatalogView {
    return this.#observer.snapshot.driver.view;
  }

  async run(): Promise<CatalogRecord> {
    await this.#repeatTurns();
    const { latest } = this.#observer;
    const plan = this.#plan ?? (latest && this.#decide(latest));
    if (!plan) throw this.#outcome.interruption;
    const deleted = this.#outcome.interruption?.code === 'deleted';
    if (deleted || plan.step.kind === 'idle' || plan.step.kind === 'refuse' || this.#outcome.interruption)
      this.#pass.slots.release(plan.view.identity.uid);
    const record = catalogRecord(this.#subject, plan, this.#outcome);
    if (deleted) return { ...record, verdict: 'skipped', action: 'none', message: 'The catalog was deleted.' };
    if (this.#pass.options.write) await this.#remind(plan, record);
    this.#pass.options.describe?.(record, catalogDetail(plan, this.#outcome));
    return record;
  }

  /** Observes the catalog, decides, and takes at most one step. Returns true if another turn is needed. */
  async #turn(): Promise<boolean> {
    const observation = await this.#observer.observe();
    const plan = this.#decide(observation);
    this.#plan = plan;
    if (!this.#pass.options.write) return false;

    const queued = this.#isQueued(plan);
    this.#noteOutcome(plan, queued);
    if (!(await this.#writeState(plan, queued))) return true;
    if (await this.#writeControls(plan)) return true;
    return queued ? this.#awaitSlot(plan) : this.#writeStep(plan);
  }

  #decide(observation: Observation): Plan {
    const target = chooseTarget(observation);
    const clearance = runChecks(observation, target);
    const intent = { ...observation, target, clearance, deadlineMs: this.#pass.options.candidateDeadlineMs };
    return { ...intent, step: this.#observer.snapshot.driver.nextStep(intent) };
  }

  /**
   * Saves the state and publishes its new events. This comes before the step, so that a crash can't make the step
   * repeat. Returns false if the state has just turned out to be unwritable.
   */
  async #writeState(plan: Plan, queued: boolean): Promise<boolean> {
    const { driver } = this.#observer.snapshot;
    const filed = await fileServed(this.#pass, plan);
    const state = nextState(plan, { trigger: this.#pass.options.trigger, queued, filed });
    const changed = !isDeepStrictEqual(state, asStored(plan.stored));
    const stored = changed ? await this.#pass.states.save(state, this.stored) : this.stored;
    if (stored) await this.#observer.saved(stored);
    this.#plan = { ...plan, state };
    if (!changed) return true;

    // Only the poller whose write succeeded gets here, so each event is published once. If the state can't be saved,
    // every pass finds the same drift again. So in that case only failed rolls and changed controls are published.
    const added = state.events.filter(({ type, key }) => type !== 'roll-finished' && !hasEvent(plan.stored, type, key));
    const unsaved = added.flatMap((event) => {
      // Use the message as the key, so that later passes find the Kubernetes Event and don't repeat it.
      if (event.type === 'controls-changed') return { ...event, key: event.message };
      return event.type === 'roll-failed' && plan.step.toSave?.failure ? event : [];
    });
    await this.#recorder.publish(driver, stored ? added : unsaved);
    return stored !== null || !plan.durable;
  }

  /**
   * Records the controls in the catalog's annotation, and returns true if it wrote. During a roll it writes only when
   * no step is due, because a switchover must not be delayed.
   */
  async #writeControls(plan: Plan): Promise<boolean> {
    const { view, policy, command, unreadableState, step } = plan;
    const stepIsDue = view.rolling && !['wait', 'idle', 'refuse'].includes(step.kind);
    const text = controlsToAnnotate(view.catalog, policy, command !== undefined);
    if (text === undefined || stepIsDue || unreadableState !== null || this.#controlsRefused) return false;
    this.#controlsRefused = !(await recordControls(this.#pass, plan, text));
    return !this.#controlsRefused;
  }

  /**
   * Queues a reminder about a catalog that is still behind. The reminder quotes the record, so this runs after the last
   * turn.
   */
  async #remind(plan: Plan, record: CatalogRecord): Promise<void> {
    const { notifier, states, clock, warn } = this.#pass;
    const state = this.stored?.state;
    if (!notifier || state?.catalog.uid !== plan.view.identity.uid) return;
    const next = withReminder(state, { record, clearance: plan.clearance }, notifier.driftAfterMs, clock.now());
    try {
      const stored = next !== state && (await states.save(asStored(next), this.stored));
      if (stored) await this.#observer.saved(stored);
    } catch (error) {
      if (!hasCode(error, 'conflict'))
        warn(`A notification could not be saved, so it waits for the next pass. ${messageOf(error)}`);
    }
  }

  async #writeStep(plan: Plan): Promise<boolean> {
    const { clock } = this.#pass;
    const { driver } = this.#observer.snapshot;
    const { step } = plan;
    if (step.toSave?.failure) this.#outcome.failure = step.toSave.failure;
    switch (step.kind) {
      case 'idle':
        return this.#awaitReconnection(plan);
      case 'refuse':
        this.#outcome.failure = step.failure;
        return false;
      case 'wait': {
        this.#recorder.step(step);
        // Poll quickly at first, because a small image starts soon. Slow down the longer the roll takes.
        const interval = Math.max(150, (plan.now - this.#startedAt) / 30);
        return this.#pause(Math.min(2 * SECOND, step.until === undefined ? interval : step.until - clock.now()));
      }
      default:
        // Publish the Event before the write that erases the roll's last trace, so that a crash can't lose the Event.
        await this.#recorder.publish(driver, rollFinished(plan));
        for (const taken of await driver.write(step)) this.#recorder.step(taken);
        return true;
    }
  }

  #isQueued({ view, state, step, target }: Plan): boolean {
    const { slots } = this.#pass;
    if (isInFlight(view, state)) return false;
    if (startsRoll(step))
      return !(
        this.#observer.confirmed && slots.take(view.identity, 'provenance' in target && isUrgent(target.provenance))
      );
    slots.release(view.identity.uid);
    return step.kind !== 'idle' && step.kind !== 'wait' && !this.#observer.confirmed;
  }

  #noteOutcome({ view, state: { roll }, step }: Plan, queued: boolean): void {
    for (const instance of [...view.allServing, ...(view.candidate ? [view.candidate] : [])]) {
      const id = instanceId(instance);
      const labels = instance.pod?.metadata.labels ?? {};
      const isOld = roll?.kind === 'olm-swap' && id === roll.oldPodUID;
      if (id && (ROLE_LABEL in labels || (isBroughtBy(roll, instance.imageID) && !isOld))) this.#brought.add(id);
    }
    this.#outcome.rolled = this.#brought.has(instanceId(view.serving));
    this.#outcome.queued = queued;
    // A new roll is starting, so the record no longer reports the failure of the earlier roll.
    if (startsRoll(step) && !queued) this.#outcome.failure = null;
  }

  async #repeatTurns(): Promise<void> {
    let setbacks = 0;
    for (let lateTurns = 0; lateTurns < LATE_TURNS; lateTurns += Number(this.#timeLeft() <= 0)) {
      try {
        const more = await this.#turn();
        this.#outcome.interruption = null;
        setbacks = 0;
        if (!more) return;
      } catch (thrown) {
        const error = asPollerError(thrown);
        const raced = error.code === 'conflict' || error.code === 'not-found';
        // A few conflicts come from other pollers. This many in a row can't, so report them as an error.
        if (!raced || setbacks >= 2 * SETBACKS) this.#outcome.interruption = error;
        if (!raced && !error.retryable) return;
        const rolling = this.#plan?.step.kind !== 'idle';
        if (++setbacks >= SETBACKS && (!rolling || this.#timeLeft() <= 0)) return;
        const { view } = this.#observer.snapshot.driver;
        // A catalog that can't even start its roll must not keep the others waiting.
        if (!view.rolling) this.#pass.slots.release(view.identity.uid);
        if (!raced) this.#recorder.progress('wait', error.message);
        await this.#pause(raced && setbacks < SETBACKS ? 20 : SECOND);
      }
    }
  }

  async #awaitSlot({ view }: Plan): Promise<boolean> {
    while (await this.#pause(250)) if (this.#pass.slots.take(view.identity)) return true;
    return false;
  }

  // Waits briefly for OLM to reconnect after a roll. OLM's connection breaks when the old pod goes, and that moment
  // shouldn't be reported as an outage.
  async #awaitReconnection({ view }: Plan): Promise<boolean> {
    if (!this.#outcome.rolled || this.#outcome.failure || !view.disconnected || this.#pass.options.command)
      return false;
    this.#rolledAt ??= this.#pass.clock.now();
    return this.#pass.clock.now() - this.#rolledAt < RECONNECT_MS && this.#pause(250);
  }

  /** Sleeps for up to `ms`. Returns false if the pass has no time left to wait. */
  async #pause(ms: number): Promise<boolean> {
    const left = this.#timeLeft();
    if (left > 0) await this.#pass.clock.sleep(Math.max(1, Math.min(ms, left)));
    return left > 0;
  }

  #timeLeft(): number {
    const { waitUntil, stopWaiting } = this.#pass.options;
    return stopWaiting?.aborted ? 0 : waitUntil - this.#pass.clock.now();
  }
}
