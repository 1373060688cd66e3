import { setMaxListeners } from 'node:events';
import { earlierThan, isUpstream, soakAskedOf, upstreamsOf } from '../adapters/config/after.ts';
import { configuredAnnotations, configuredForOperator } from '../adapters/config/controls.ts';
import { type ClusterConfig, type Config, DEFAULT_STATE_NAMESPACE } from '../adapters/config/schema.ts';
import { signatureRuleOf } from '../adapters/config/signatures.ts';
import { accessTo } from '../adapters/kube/access.ts';
import { KubeApi } from '../adapters/kube/api.ts';
import { Connection } from '../adapters/kube/connection.ts';
import { turns } from '../adapters/kube/turns.ts';
import { ImageSources } from '../adapters/registry/image-sources.ts';
import { registries } from '../adapters/registry/registries.ts';
import { registrySettings } from '../adapters/registry/settings.ts';
import { SharedQuestions } from '../adapters/registry/shared-questions.ts';
import { TickAnswers } from '../adapters/registry/tick-answers.ts';
import { type Notifier, notifierFor } from '../adapters/telemetry/notification.ts';
import { verifierFor } from '../adapters/verify/verifier.ts';
import type { Clock } from '../base/clock.ts';
import { PollerError } from '../base/errors.ts';
import { globMatches, quoted } from '../base/text.ts';
import { HOUR, MINUTE } from '../base/time.ts';
import type { EvidenceChain } from '../domain/approval/route.ts';
import type { EvidenceRules } from '../domain/evidence/advance.ts';
import type { CatalogView } from '../domain/olm/catalog-view.ts';
import { DEFAULT_SOAK } from '../domain/policy/controls.ts';
import { DEFAULT_INTERVAL, type Governance } from '../domain/policy/policy.ts';
import type { Annotations } from '../domain/policy/settings.ts';
import { type Chain, isRead, type MissingUpstream } from '../domain/promotion/upstream.ts';
import type { Report } from '../domain/record/records.ts';
import { ImageReads, type Reads } from './content/image-reads.ts';
import type { PassOptions } from './context.ts';
import { type Job, jobCovers, tickOf } from './jobs.ts';
import { type PassResult, runPass } from './pass.ts';
import type { Site } from './preflight/site.ts';
import { type Selection, scopeOf, selectsOperator } from './scope.ts';
import { Upstreams } from './upstreams.ts';

/** How long a pass may go on once its waits have ended. Then its requests are cut off. */
const OVERRUN = 5 * MINUTE;

export interface RunOptions {
  report: Report;
  /** After this time, rolls are left to the next job. */
  waitUntil: number;
  /** Ends the waits at once, as if `waitUntil` had come. Requests under way still finish. */
  stopWaiting?: AbortSignal;
  /** A gate waits for an image until this time. The default is `waitUntil`. */
  readUntil?: number;
  /** A long-running host passes its own cache, so that a gate's read can go on between passes. */
  reads?: Reads;
  /**
   * How long a request to a registry waits for other clusters' passes to share it. Set by a host that runs many passes
   * together.
   */
  shareWithinMs?: number;
  /** Ends requests that are under way. */
  signal?: AbortSignal;
  /** The timeout of each request to the cluster. */
  requestTimeoutMs?: number;
  /** Looks, and writes nothing. */
  dryRun?: boolean;
  selection?: Selection;
  /** By default a pass checks both catalogs and InstallPlans. A command's pass never checks InstallPlans. */
  only?: 'catalogs' | 'plans';
  describe?: PassOptions['describe'];
  survey?: boolean;
  command?: PassOptions['command'];
}

export interface FleetOptions {
  /** False if there is no config file, and the config was made from kubeconfig contexts. */
  fromFile?: boolean;
  /** Narrows `config.clusters`. The other clusters are still read for `after`. */
  chosen?: string[] | undefined;
  /** True if the config is the authoritative one, so that it may loosen the recorded controls. */
  replacesControls?: boolean;
}

/** The configured clusters, with the connections and tokens that outlive a pass. Every host runs its jobs here. */
export class Fleet {
  readonly config: Config;
  readonly reads = new ImageReads();
  readonly #fromFile: boolean;
  readonly #replacesControls: boolean;
  readonly #clock: Clock;
  readonly #env: NodeJS.ProcessEnv;
  readonly #members: Map<string, { settings: ClusterConfig; connection: Connection }>;
  readonly #registries: ReturnType<typeof registries>;
  readonly #questions = new SharedQuestions();
  readonly #answers = new TickAnswers();
  readonly #inTurn = turns();
  readonly #notifier: Notifier | undefined;
  readonly #upstreams: Upstreams;
  /** For each cluster, the upstream clusters that its passes have read. */
  readonly #read = new Map<string, Set<string>>();

  constructor(config: Config, env: NodeJS.ProcessEnv, clock: Clock, options: FleetOptions = {}) {
    const { fromFile = true, chosen, replacesControls = false } = options;
    this.#fromFile = fromFile;
    this.#replacesControls = replacesControls;
    this.config = { ...config, clusters: config.clusters.filter(({ name }) => chosen?.includes(name) ?? true) };
    this.#clock = clock;
    this.#env = env;
    this.#registries = registries(clock);
    this.#notifier = notifierFor(config.notifications, env, clock);
    this.#members = new Map(
      config.clusters.map((settings) => [
        settings.name,
        { settings, connection: new Connection(accessTo(settings, env, clock), clock) },
      ]),
    );
    this.#upstreams = new Upstreams(clock, (cluster, signal) => {
      const { settings, connection } = this.#member(cluster);
      return {
        api: new KubeApi(connection, clock, { signal }),
        scope: scopeOf(settings),
        governance: this.governance(cluster),
        rules: this.#evidenceRules(cluster),
        stateNamespace: settings.stateNamespace,
        candidateDeadlineMs: settings.candidateDeadline,
      };
    });
  }

  /** Runs one pass. A cluster that can't be reached is a result, not an exception. */
  async run(job: Job, options: RunOptions): Promise<PassResult> {
    const { settings, connection } = this.#member(job.cluster);
    const clock = this.#clock;
    const { report, waitUntil, readUntil, stopWaiting } = options;
    // Wait until `notBefore`, but for at most 5 s, because that time comes from another machine's clock.
    const early = job.kind === 'push' ? Math.min(job.notBefore - clock.now(), 5000) : 0;
    if (early > 0) await clock.sleep(early);
    // Aborts the pass's requests at the deadline. It also aborts them when the pass ends, because a request for a
    // mirror's source or for a layer may still be hanging.
    const cutOff = new AbortController();
    const waits = Math.max(0, waitUntil - clock.now(), (readUntil ?? 0) - clock.now());
    const deadline = setTimeout(() => cutOff.abort(), Math.min(waits + OVERRUN, 2 ** 31 - 1));
    const signal = AbortSignal.any([cutOff.signal, ...(options.signal ? [options.signal] : [])]);
    // Every catalog and namespace of the pass may listen to this signal, so turn off Node's warning about many
    // listeners.
    setMaxListeners(0, signal);
    const api = new KubeApi(connection, clock, { signal, timeoutMs: options.requestTimeoutMs });
    const open = this.#registries(signal);
    const sharing = options.shareWithinMs ? this.#questions.join(open, options.shareWithinMs) : undefined;
    const plans = {
      includes: selectsOperator(options.selection),
      configured: settings.operators.length > 0,
      scheduled: jobCovers(job, null, DEFAULT_INTERVAL),
      only: options.only === 'plans',
    };
    return runPass(
      {
        cluster: settings.name,
        api,
        openRepository: sharing?.open ?? open,
        answerPool: this.#answers.poolFor(tickOf(job)),
        inTurn: this.#inTurn,
        reads: options.reads ?? this.reads,
        upstreams: this.#fromFile ? (view, after) => this.#readUpstreams(job.cluster, view, after, signal) : undefined,
        upstreamEvidence: this.#fromFile
          ? (catalog, after) => this.#readEvidence(job.cluster, catalog, after, signal)
          : undefined,
        clock,
        report,
        notifier: options.command ? undefined : this.#notifier,
        registrySettings: registrySettings(this.config, settings, this.#env),
        verifier: settings.verify?.length ? verifierFor(settings.verify, this.#env, signal) : undefined,
      },
      {
        write: !options.dryRun,
        trigger: job.kind === 'tick' ? 'schedule' : job.trigger,
        scope: scopeOf(settings, options.selection),
        due: ({ image }, policy) => jobCovers(job, image, policy.intervalMs),
        sweep: !options.command && jobCovers(job, null, HOUR),
        ...this.governance(settings.name),
        command: options.command,
        plans: options.command || options.only === 'catalogs' ? undefined : plans,
        evidence: this.#evidenceRules(settings.name),
        candidateDeadlineMs: settings.candidateDeadline,
        waitUntil,
        readUntil,
        stopWaiting,
        describe: options.describe,
        survey: options.survey,
      },
    ).finally(() => {
      clearTimeout(deadline);
      cutOff.abort();
      sharing?.leave();
      if (!options.dryRun) this.#upstreams.forget(job.cluster);
    });
  }

  /** Returns the caller's own settings that go into the policy of a cluster's catalogs. */
  governance(cluster: string): Governance & { stateNamespace: string } {
    const { settings } = this.#member(cluster);
    const { mode: maxMode, stateNamespace } = settings;
    const annotationsFor = (namespace: string, name: string): Annotations[] =>
      configuredAnnotations(settings, namespace, name, (after) =>
        upstreamsOf(cluster, after, [...this.#members.keys()]),
      );
    const operatorConfigFor: Governance['operatorConfigFor'] = (operator) => {
      const [namespace = '', name = ''] = operator.catalogs[0]?.split('/') ?? [];
      const own = configuredForOperator(settings.operators, operator);
      return { clusterWindow: settings.window, catalog: annotationsFor(namespace, name), own };
    };
    const signatureRules = [settings, this.config].map(({ signatures = [] }) => signatures.map(signatureRuleOf));
    return {
      maxMode,
      stateNamespace,
      replacesControls: this.#replacesControls,
      ...(this.#fromFile && { annotationsFor, operatorConfigFor, signatureRules, clusterWindow: settings.window }),
    };
  }

  /** The flags that aim a command at this cluster. Only a config file gives clusters the names that --cluster takes. */
  aimAt(cluster: string): string[] {
    if (this.#fromFile) return ['--cluster', cluster];
    const { context, stateNamespace } = this.#member(cluster).settings;
    const state = stateNamespace === DEFAULT_STATE_NAMESPACE ? [] : ['--state-namespace', stateNamespace];
    return [...(context ? ['--context', context] : []), ...state];
  }

  api(cluster: string): KubeApi {
    return new KubeApi(this.#member(cluster).connection, this.#clock);
  }

  /**
   * Closes the idle sockets to this cluster and its upstream clusters, for a host that has few file descriptors. Logins
   * are kept.
   */
  hangUp(cluster: string): void {
    for (const name of [cluster, ...(this.#read.get(cluster) ?? [])])
      this.#members.get(name)?.connection.closeIdleSockets();
  }

  /** Returns access to registries with this cluster's settings, for a command that runs no pass. */
  sources(cluster: string, warn: (message: string) => void): ImageSources {
    const settings = registrySettings(this.config, this.#member(cluster).settings, this.#env);
    return new ImageSources(this.api(cluster), this.#registries(), warn, settings);
  }

  site(cluster: string, signal: AbortSignal): Site {
    const { settings, connection } = this.#member(cluster);
    const api = new KubeApi(connection, this.#clock, { signal });
    const all = [...this.#members.values()].map((member) => member.settings);
    return {
      settings,
      api,
      governance: this.governance(cluster),
      upstream: isUpstream(cluster, all),
      sources: ({ ownLogins }) => {
        const own = registrySettings(this.config, settings, this.#env);
        const used = ownLogins ? own : { ...own, localKeychain: undefined };
        return new ImageSources(api, this.#registries(signal), () => undefined, used);
      },
      before: (after) => (this.#fromFile ? upstreamsOf(cluster, after, [...this.#members.keys()]) : []),
      read: (view, upstream) => this.#upstreams.of(view, [upstream], signal),
      readEvidence: (upstream) => this.#upstreams.evidenceOf([upstream], signal),
    };
  }

  async #readUpstreams(cluster: string, view: CatalogView, after: string[], signal: AbortSignal): Promise<Chain> {
    const { missing, named } = this.#before(cluster, view.identity, after);
    const [read = [], further = []] = await Promise.all(named.map((some) => this.#upstreams.of(view, some, signal)));
    return { upstreams: [...missing, ...read], earlier: further.filter(isRead) };
  }

  async #readEvidence(cluster: string, catalog: string, after: string[], signal: AbortSignal): Promise<EvidenceChain> {
    const [namespace = '', name = ''] = catalog.split('/');
    const { missing, named } = this.#before(cluster, { namespace, name }, after);
    const [read = [], further = []] = await Promise.all(named.map((some) => this.#upstreams.evidenceOf(some, signal)));
    return { upstreams: [...missing, ...read], earlier: further.filter((one) => 'records' in one) };
  }

  /**
   * Finds a catalog's upstream clusters. `named` has two lists: the clusters that `after` names, and the clusters that
   * are upstream of those.
   */
  #before(
    cluster: string,
    catalog: { namespace: string; name: string },
    after: string[],
  ): { missing: MissingUpstream[]; named: string[][] } {
    const names = [...this.#members.keys()];
    const upstreams = upstreamsOf(cluster, after, names);
    const all = [...this.#members.values()].map(({ settings }) => settings);
    const earlier = earlierThan(upstreams, all, catalog).filter((name) => name !== cluster);
    this.#read.set(cluster, new Set([...(this.#read.get(cluster) ?? []), ...upstreams, ...earlier]));
    // The recorded controls may name a cluster that this config file lacks, or has renamed.
    const why =
      'which this config file lacks (use the current config file, or pass --replace-controls if this file is right)';
    const unknown = after.filter((pattern) => upstreamsOf(cluster, [pattern], names).length === 0);
    return { missing: unknown.map((one) => ({ cluster: one, unreadable: true, why })), named: [upstreams, earlier] };
  }

  #evidenceRules(cluster: string): EvidenceRules {
    const { settings } = this.#member(cluster);
    const all = [...this.#members.values()].map((member) => member.settings);
    const { namespaces = [], verify = [] } = settings;
    return {
      namespaces,
      soakMs: soakAskedOf(settings, all) ?? (verify.length > 0 ? DEFAULT_SOAK : 0),
      checksFor: (name) =>
        verify
          .filter(({ packages }) => packages?.some((glob) => globMatches(glob, name)) ?? true)
          .map((check) => check.name),
      ownsChecks: this.#fromFile && this.#replacesControls,
    };
  }

  #member(name: string): { settings: ClusterConfig; connection: Connection } {
    const member = this.#members.get(name);
    if (member) return member;
    throw new PollerError('unknown-cluster', `The config has no cluster ${quoted(name)}. Check the name.`);
  }
}
