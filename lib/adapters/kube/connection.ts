import type { Agent } from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import type { Clock } from '../../base/clock.ts';
import { messageOf, PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { MINUTE, SECOND } from '../../base/time.ts';
import { fingerprint } from '../../domain/image/digest.ts';
import { agentFor, type Pems } from './agent.ts';
import { credentialsOf } from './choose-credentials.ts';
import { fileOrData, isAttended, type LoginOptions } from './credentials.ts';
import { impersonationHeaders } from './impersonation.ts';
import { chosenIn, type KubeCluster } from './kubeconfig.ts';

/**
 * Returns the kubeconfig. `refused` is true if the last login failed or got a 401, so stored credentials should be read
 * again.
 */
export type KubeconfigSource = (refused: boolean) => KubeConfig | Promise<KubeConfig>;

export interface Login {
  server: string;
  agent: Agent;
  headers: Record<string, string | string[]>;
  expiresAt: number;
  discard: (() => void) | undefined;
}

/** How long a login is reused. This is short, so that rotated token and certificate files are picked up in time. */
const LOGIN_LIFETIME = MINUTE;
/** How long other clients may take to watch again after an outage. client-go waits up to a minute. */
const WATCH_BACKOFF = MINUTE + 5 * SECOND;

/**
 * Shares one login and one keep-alive agent between requests. The client library would make both again for each
 * request.
 */
export class Connection {
  /**
   * The resources that this account has read successfully. A later refusal of one of them is probably temporary, and is
   * not treated as a right that the account lacks.
   */
  readonly allowed = new Set<string>();
  readonly #source: KubeconfigSource;
  readonly #clock: Clock;
  #options: LoginOptions = {};
  #current: Login | undefined;
  #pending: Promise<Login> | undefined;
  #pool: { key: string; agent: Agent } | undefined;
  #refused = false;
  /** When other clients, such as kube-proxy, should have caught up after an outage. */
  watchersBackAt = 0;

  constructor(source: KubeconfigSource, clock: Clock) {
    this.#source = source;
    this.#clock = clock;
  }

  /** Sets login options, such as a terminal or a user to impersonate. Call this before the first request. */
  logInWith(options: LoginOptions): void {
    this.#options = options;
  }

  /**
   * Returns the login that all requests share. `signal` ends only this caller's wait, and the login itself goes on. The
   * signal is ignored when a person may be answering a prompt.
   */
  async login(signal?: AbortSignal): Promise<Login> {
    if (this.#current && this.#clock.now() < this.#current.expiresAt) return this.#current;
    const limit = isAttended(this.#options) ? undefined : signal;
    if (limit?.aborted) throw loginCutOff();
    this.#pending ??= this.#logIn().finally(() => {
      this.#pending = undefined;
    });
    return waitFor(this.#pending, limit);
  }

  /**
   * Discards a login that got a 401. Several requests that were refused with the same login cause only one new login.
   */
  refused(login: Login): void {
    login.discard?.();
    if (this.#current !== login) return;
    this.#current = undefined;
    this.#refused = true;
  }

  closeIdleSockets(): void {
    for (const socket of Object.values(this.#pool?.agent.freeSockets ?? {}).flat()) socket?.destroy();
  }

  /**
   * Call this when the server refuses a connection. The server has probably restarted, and dropped every client's
   * watch.
   */
  noteOutage(): void {
    this.watchersBackAt = this.#clock.now() + WATCH_BACKOFF;
  }

  async #logIn(): Promise<Login> {
    this.#current = undefined;
    const { cluster, user } = chosenIn(await this.#source(this.#refused));
    this.#refused = false;
    try {
      const headers: Login['headers'] = impersonationHeaders(user, this.#options.as, this.#options.asGroups);
      const credentials = await credentialsOf(cluster, user, this.#clock, this.#options);
      const { authorization, cert, key, discard, expiresAt = Number.POSITIVE_INFINITY } = credentials;
      if (authorization) headers.Authorization = authorization;
      if (cluster.disableCompression) headers['Accept-Encoding'] = 'identity';
      const { origin, pathname } = new URL(cluster.server);
      this.#current = {
        server: origin + pathname.replace(/\/+$/, ''),
        agent: await this.#agent(cluster, { ca: fileOrData(cluster.caFile, cluster.caData), cert, key }),
        headers,
        expiresAt: Math.min(expiresAt, this.#clock.now() + LOGIN_LIFETIME),
        discard,
      };
      return this.#current;
    } catch (error) {
      // Read the kubeconfig again at the next attempt, because someone may have fixed it by then.
      this.#refused = true;
      if (error instanceof PollerError) throw error;
      const why = oneLine(messageOf(error), 200);
      throw new PollerError('unauthorized', `Can't get the kubeconfig's credentials (${why}). Log in again.`);
    }
  }

  async #agent(cluster: KubeCluster, pems: Pems): Promise<Agent> {
    const key = fingerprint(JSON.stringify(cluster), `${pems.ca}`, `${pems.cert}`);
    if (this.#pool?.key !== key) {
      this.closeIdleSockets();
      this.#pool = { key, agent: await agentFor(cluster, pems) };
    }
    return this.#pool.agent;
  }
}

/**
 * Waits for a login, and keeps the process alive meanwhile. A credential plugin doesn't keep the process alive by
 * itself, so a plugin that nobody waits for doesn't delay the exit.
 */
function waitFor(login: Promise<Login>, signal: AbortSignal | undefined): Promise<Login> {
  const alive = setInterval(() => {}, MINUTE);
  // Listen on a derived signal, because Node warns when one signal has more than ten listeners.
  const own = signal && AbortSignal.any([signal]);
  let giveUp = (): void => {};
  return new Promise<Login>((resolve, reject) => {
    giveUp = () => reject(loginCutOff());
    own?.addEventListener('abort', giveUp);
    login.then(resolve, reject);
  }).finally(() => {
    clearInterval(alive);
    own?.removeEventListener('abort', giveUp);
  });
}

function loginCutOff(): PollerError {
  const message =
    "Can't log in to the cluster (no answer in time). Check the plugin or service that supplies the cluster's credentials.";
  return new PollerError('unreachable', message, { retryable: true });
}
