import { type Container, type ContainerState, type ContainerStatus, timestamp } from '../objects.ts';
import { PullError } from './pull.ts';

export interface Launch {
  imageId(): string;
  env: Record<string, string>;
}

const NEVER = Number.POSITIVE_INFINITY;
const FIRST_BACKOFF_MS = 10_000;
const LAST_BACKOFF_MS = 300_000;

/**
 * Imitates one container, which behaves as its image's CATALOG_BEHAVIOUR says. Probes add no delay and kill nothing.
 */
export class ContainerRun {
  readonly spec: Container;
  readonly init: boolean;
  /** When `advance` next has something to do. */
  wakeAt = 0;
  ready = false;
  launch: Launch | undefined;
  #state: ContainerState;
  #lastState: ContainerState = {};
  #starts = 0;
  #failures = 0;
  #startedAt = 0;
  #retryAt = 0;

  constructor(spec: Container, init: boolean, waitingReason: string) {
    this.spec = spec;
    this.init = init;
    this.#state = { waiting: { reason: waitingReason } };
  }

  /** Moves on by one visible state. */
  advance(now: number, pull: () => Launch): void {
    if (this.#state.running) this.#run(now);
    else if (now < this.#retryAt) this.#backOff(now);
    else this.#start(now, pull);
  }

  stop(now: number): void {
    if (this.#state.running) this.#exit(now, 0);
  }

  status(): ContainerStatus {
    return {
      name: this.spec.name,
      image: this.spec.image,
      imageID: this.launch?.imageId() ?? '',
      ready: this.ready,
      started: this.ready && !this.init,
      restartCount: Math.max(0, this.#starts - 1),
      state: this.#state,
      lastState: this.#lastState,
    };
  }

  /** A restart pulls again, so it can change a pod's content. */
  #start(now: number, pull: () => Launch): void {
    if (this.#state.terminated) this.#lastState = this.#state;
    try {
      this.launch = pull();
    } catch (error) {
      const { reason, message } = error instanceof PullError ? error : new PullError(String(error));
      this.#state = { waiting: { reason, message } };
      this.#retryAt = now + backoffMs(++this.#failures);
      this.wakeAt = reason === 'ErrImagePull' ? now : NEVER;
      return;
    }
    this.#starts++;
    this.#startedAt = now;
    this.#state = { running: { startedAt: timestamp(now) } };
    this.#run(now);
  }

  #run(now: number): void {
    if (this.init) {
      this.#exit(now, 0);
      this.ready = true;
      return;
    }
    const [kind, seconds = 0] = (this.launch?.env.CATALOG_BEHAVIOUR ?? 'ok').split(':');
    const at = this.#startedAt + Number(seconds) * 1000;
    if ((kind === 'crash' || kind === 'crash-after') && now >= at) {
      this.#exit(now, 1, `catalog ${this.launch?.env.CATALOG_VERSION} is broken: cannot load the catalog\n`);
      // The kubelet makes the first restart at once.
      this.#retryAt = this.#starts === 1 ? now : now + backoffMs(++this.#failures);
      this.wakeAt = now;
      return;
    }
    this.ready = kind !== 'slow' || now >= at;
    this.wakeAt = now < at ? at : NEVER;
  }

  #exit(now: number, exitCode: number, message?: string): void {
    const times = { startedAt: timestamp(this.#startedAt), finishedAt: timestamp(now) };
    this.#state = { terminated: { exitCode, reason: exitCode ? 'Error' : 'Completed', message, ...times } };
    this.ready = false;
    this.wakeAt = NEVER;
  }

  #backOff(now: number): void {
    const { terminated, waiting } = this.#state;
    if (terminated) {
      const seconds = Math.ceil((this.#retryAt - now) / 1000);
      const message = `back-off ${seconds}s restarting failed container=${this.spec.name}`;
      this.#lastState = this.#state;
      this.#state = { waiting: { reason: 'CrashLoopBackOff', message } };
    } else {
      const message = `Back-off pulling image "${this.spec.image}": ErrImagePull: ${waiting?.message}`;
      this.#state = { waiting: { reason: 'ImagePullBackOff', message } };
    }
    this.wakeAt = this.#retryAt;
  }
}

function backoffMs(failures: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), LAST_BACKOFF_MS);
}
