import { type Condition, type Pod, timestamp } from '../objects.ts';
import type { Api } from './api.ts';
import { ContainerRun, type Launch } from './container.ts';
import { credentialsIn } from './pull.ts';
import { NODES, PODS, SECRETS } from './resources.ts';
import type { NodeOptions, Runtime } from './runtime.ts';
import { matchesLabels, requirementsOf } from './selectors.ts';

interface PodRun {
  pod: Pod;
  /** Init containers first. Empty until the pod is on the node. */
  containers: ContainerRun[];
  wakeAt: number;
  stoppedAt?: number;
}

const NEVER = Number.POSITIVE_INFINITY;

/** The scheduler and the kubelet of a cluster with one node. */
export class Kubelet {
  readonly #api: Api;
  readonly #runtime: Runtime;
  readonly #options: NodeOptions;
  readonly #runs = new Map<string | undefined, PodRun>();
  #reportedRevision = -1;
  #addresses = 0;

  constructor(api: Api, runtime: Runtime, options: NodeOptions) {
    this.#api = api;
    this.#runtime = runtime;
    this.#options = options;
    const { name, architecture } = runtime;
    const labels = { 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': architecture, 'kubernetes.io/hostname': name };
    api.writes.create(NODES, undefined, { metadata: { name, labels } });
    this.#reportNode();
    api.store.watch((resource, before, after) => {
      if (resource !== PODS) return;
      if (!after) return void this.#runs.delete(before?.metadata.uid);
      const run = this.#runs.get(after.metadata.uid) ?? { pod: after as Pod, containers: [], wakeAt: 0 };
      run.pod = after as Pod;
      if (after.metadata.deletionTimestamp !== before?.metadata.deletionTimestamp) run.wakeAt = 0;
      this.#runs.set(after.metadata.uid, run);
    });
  }

  tick(now: number): void {
    for (const run of this.#runs.values()) {
      if (now < run.wakeAt) continue;
      if (run.pod.metadata.deletionTimestamp) this.#terminate(run, now);
      else if (run.containers.length === 0) this.#schedule(run, now);
      else this.#advance(run, now);
    }
    if (this.#reportedRevision === this.#runtime.revision) return;
    this.#reportNode();
    // Another pod's pull can change the imageID of a container that is running.
    for (const run of this.#runs.values()) if (hasNewImageId(run)) this.#report(run, now);
  }

  /** The CATALOG_VERSION that a pod's server answers with, if it is up. */
  versionOf(uid: string): string | undefined {
    const server = this.#runs.get(uid)?.containers.find(({ init }) => !init);
    return server?.ready ? server.launch?.env.CATALOG_VERSION : undefined;
  }

  #schedule(run: PodRun, now: number): void {
    const { store } = this.#api;
    const { spec } = run.pod;
    const node = store.get(NODES, undefined, this.#runtime.name);
    if (!node || !matchesLabels(node, requirementsOf(spec.nodeSelector ?? {}))) {
      const message = "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.";
      const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }];
      store.put(PODS, { ...run.pod, status: { phase: 'Pending', conditions } });
      return;
    }
    const reason = spec.initContainers?.length ? 'PodInitializing' : 'ContainerCreating';
    run.containers = [
      ...(spec.initContainers ?? []).map((container) => new ContainerRun(container, true, reason)),
      ...spec.containers.map((container) => new ContainerRun(container, false, reason)),
    ];
    const address = ++this.#addresses;
    const status = { startTime: timestamp(now), podIP: `10.244.${(address >> 8) & 255}.${address & 255}` };
    run.pod = { ...run.pod, spec: { ...spec, nodeName: node.metadata.name }, status };
    run.wakeAt = now + (this.#options.pullMs ?? 0);
    this.#report(run, now);
  }

  #advance(run: PodRun, now: number): void {
    run.wakeAt = NEVER;
    for (const container of run.containers) {
      if (now >= container.wakeAt) container.advance(now, () => this.#launch(run, container));
      run.wakeAt = Math.min(run.wakeAt, container.wakeAt);
      if (container.init && !container.ready) break;
    }
    this.#report(run, now);
  }

  #launch({ pod, containers }: PodRun, { spec, init }: ContainerRun): Launch {
    const credentials = (pod.spec.imagePullSecrets ?? []).flatMap(({ name }) =>
      credentialsIn(this.#api.store.get(SECRETS, pod.metadata.namespace, name), spec.image),
    );
    const present = spec.imagePullPolicy === 'Always' ? undefined : this.#runtime.find(spec.image);
    const image = present ?? this.#runtime.pull(spec.image, credentials);
    // With extractContent, the server runs on what the init container copied out.
    const extracted = init ? undefined : containers.find((other) => other.spec.name === 'extract-content')?.launch;
    return { imageId: this.#runtime.imageIdOf(image), env: (extracted ?? image).env };
  }

  #terminate(run: PodRun, now: number): void {
    run.stoppedAt ??= now;
    const graceMs = (run.pod.metadata.deletionGracePeriodSeconds ?? 0) * 1000;
    run.wakeAt = run.stoppedAt + Math.min(graceMs, this.#options.shutdownMs ?? 1000);
    for (const container of run.containers) container.stop(now);
    this.#report(run, now);
    if (now >= run.wakeAt) this.#api.writes.delete(PODS, run.pod, { gracePeriodSeconds: 0 });
  }

  #report({ pod, containers }: PodRun, now: number): void {
    const init = containers.filter((container) => container.init);
    const main = containers.filter((container) => !container.init);
    const ready = main.length > 0 && main.every((container) => container.ready);
    const initialized = init.every((container) => container.ready);
    const facts = { Initialized: initialized, Ready: ready, ContainersReady: ready, PodScheduled: true };
    const before = pod.status?.conditions ?? [];
    const conditions = Object.entries(facts).map(([type, holds]): Condition => {
      const status = holds ? 'True' : 'False';
      const unchanged = before.find((condition) => condition.type === type && condition.status === status);
      return unchanged ?? { type, status, lastTransitionTime: timestamp(now) };
    });
    const status = {
      ...pod.status,
      phase: main.length > 0 && main.every(({ launch }) => launch) ? 'Running' : 'Pending',
      conditions: [...conditions, ...before.filter(({ type }) => !(type in facts))],
      initContainerStatuses: init.length > 0 ? init.map((container) => container.status()) : undefined,
      containerStatuses: main.map((container) => container.status()),
    };
    this.#api.store.put(PODS, { ...pod, status });
  }

  #reportNode(): void {
    const { name, architecture, revision } = this.#runtime;
    const node = this.#api.store.get(NODES, undefined, name);
    const status = {
      nodeInfo: { operatingSystem: 'linux', architecture },
      conditions: [{ type: 'Ready', status: 'True' }],
      images: this.#runtime.listImages(),
    };
    if (node) this.#api.store.put(NODES, { ...node, status });
    this.#reportedRevision = revision;
  }
}

function hasNewImageId({ pod: { status }, containers }: PodRun): boolean {
  const reported = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
  return containers.some(({ launch }, at) => launch && launch.imageId() !== reported[at]?.imageID);
}
