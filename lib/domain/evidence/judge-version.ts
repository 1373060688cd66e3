import { firstFew } from '../../base/lists.ts';
import { formatDuration } from '../../base/time.ts';
import { shellWord } from '../diagnosis/commands.ts';
import { type Operator, UPGRADE_DEADLINE } from '../health/operator.ts';
import { hasChecks, isSameBundle } from './advance.ts';
import type { VersionRecord } from './record.ts';
import type { Upgrade, UpgradeEvidence, UpgradeHop, UpstreamFailure } from './upgrade.ts';

/** What one upstream cluster knows of the operators of one kind. */
export interface ClusterEvidence {
  cluster: string;
  /** The cluster's records by package, brought up to date with what the cluster shows now. */
  records: ReadonlyMap<string, VersionRecord[]>;
  operators: ReadonlyMap<string, Operator[]>;
  checksFor(packageName: string): string[];
  /** When the cluster's catalog began to serve each of its digests. */
  rolledAt: string[];
}

export interface Evidence {
  /** The clusters that `after` names. */
  upstreams: ClusterEvidence[];
  /** The clusters further up the chain that could be read. Their failures and installs count, but their soaks don't. */
  earlier: ClusterEvidence[];
  /** The failures that this cluster has seen upstream, in case an upstream loses its records. */
  remembered: UpstreamFailure[];
  soakMs: number;
  now: number;
}

/** Why an upgrade may not go ahead. */
export interface Shortfall {
  status: 'failed' | 'untested' | 'soaking';
  /** A phrase that completes "waits for …". It names the operator, the version and the cluster. */
  waitingFor: string;
  /** What a person can do if a catalog's digest waits for this reason. An InstallPlan gets other advice. */
  nextStep?: string | undefined;
  /** What to change if no version can ever be proven. It is shown in place of `nextStep`. */
  advice?: string | undefined;
  /** When the wait ends, if time alone will end it. */
  until?: number | undefined;
  /** The upstream cluster may be about to run the version, so nobody needs to act yet. */
  underWay?: boolean;
  /** Set while the soak's clock runs, for example to "58m on staging". */
  soakLeft?: string | undefined;
  /** The failure behind the status `failed`. */
  failure?: UpstreamFailure;
}

/** If this many versions in a row were replaced within their soak, the message advises a shorter soak. */
const TOO_FAST = 3;
const FAILURES_REMEMBERED = 100;

/** An upgrade may go ahead if its last version is proven, and each step on the way was installed without failing. */
export function judgeUpgrade(
  upgrade: Upgrade,
  evidence: Evidence,
): { shortfalls: Shortfall[]; evidence: UpgradeEvidence; untested: string[] } {
  const { package: name, path } = upgrade;
  const end = path.at(-1) as UpgradeHop;
  const failures = path.flatMap((hop) => failureOf(upgrade, hop, hop === end ? undefined : end, evidence) ?? []);
  const skipped = path.slice(0, -1).filter((hop) => !wasInstalled(upgrade, hop, evidence));
  const steps = skipped.map(
    (hop): Shortfall => ({
      status: 'untested',
      waitingFor: `${labelOf(name, hop)}, a step on the way to ${end.version || end.name} that ${noneOf(evidence)} has installed`,
      nextStep: `${bypassAdvice(upgrade, end)}, or approve the digest to accept the untested step`,
    }),
  );
  const times = evidence.upstreams.map((upstream) => ({ upstream, ...soakOn(upstream, name, end) }));
  const isProven = ({ healthyMs }: { healthyMs: number }): boolean => healthyMs >= Math.max(evidence.soakMs, 1);
  const having = times.filter(({ upstream }) => upstream.operators.has(name));
  const lacking: Shortfall[] = having
    .filter((time) => !isProven(time))
    .map(({ upstream }) => ({
      ...unprovenOn(upstream, name, end, evidence),
      advice: adviceIfOutpaced(upstream, name, evidence.soakMs),
    }));
  if (having.length === 0 && !times.some(isProven)) {
    const nextStep = `install ${name} on an upstream cluster, or approve the digest to accept the version untested`;
    lacking.push({
      status: 'untested',
      waitingFor: `${labelOf(name, end)}, because ${noneOf(evidence)} runs ${name}`,
      nextStep,
    });
  }
  // While the version is still down after a failure, its remaining soak would suggest that the wait ends by itself.
  const down = failures.some(({ failure, until }) => !until && failure && isVersion(failure, end));
  const shortfalls = [...failures, ...lacking.filter(({ status }) => !down || status !== 'soaking'), ...steps];
  const ran = times
    .filter(({ healthyMs }) => healthyMs > 0)
    .map(({ upstream, healthyMs }) => ({ cluster: upstream.cluster, healthyMs }));
  const hops = lacking.some((one) => one.status === 'untested') ? [...skipped, end] : skipped;
  const untested = hops.map((hop) => labelOf(name, hop));
  const status = untested.length > 0 ? 'untested' : 'proven';
  return { shortfalls, untested, evidence: { package: name, version: end.version || end.name, status, ran } };
}

function labelOf(packageName: string, { name, version }: UpgradeHop): string {
  return version ? `${packageName} ${version}` : name;
}

function noneOf({ upstreams }: Evidence): string {
  return `no upstream cluster (${firstFew(
    upstreams.map(({ cluster }) => cluster),
    3,
  )})`;
}

/** Says how to reach `end` without the steps on the way. The new edge must start at the installed version. */
function bypassAdvice({ from }: Upgrade, end: UpgradeHop): string {
  return from
    ? `give ${end.version || end.name} ${edgeFrom(from)}`
    : `make ${end.name} the first version that is installed, for example with the Subscription's spec.startingCSV`;
}

function edgeFrom(installed: string): string {
  return `an upgrade edge (replaces, skips or skipRange) straight from ${installed}, which this cluster runs`;
}

function isVersion(known: Pick<VersionRecord, 'bundle' | 'version'>, hop: UpgradeHop): boolean {
  return known.version && hop.version ? known.version === hop.version : known.bundle === hop.name;
}

function recordsOf({ records }: ClusterEvidence, packageName: string, hop: UpgradeHop): VersionRecord[] {
  return (
    records
      .get(packageName)
      ?.filter((one) => isVersion(one, hop) && isSameBundle(one.bundleDigest, hop.bundleDigest)) ?? []
  );
}

/**
 * The longest that the version has run healthy on a cluster since the time `after`. A record counts only if its soak
 * was counted with all of the cluster's `verify` checks.
 */
function soakOn(cluster: ClusterEvidence, packageName: string, hop: UpgradeHop, after = 0): { healthyMs: number } {
  const checks = cluster.checksFor(packageName);
  const times = recordsOf(cluster, packageName, hop)
    .filter((record) => hasChecks(record, checks))
    .map(({ healthyMs, countedUntil }) => Math.min(healthyMs, Date.parse(countedUntil) - after));
  return { healthyMs: Math.max(0, ...times) };
}

/**
 * Finds an upstream failure of one version that still counts. `end` is set if that version is only a step on the way.
 */
function failureOf(
  upgrade: Upgrade,
  hop: UpgradeHop,
  end: UpgradeHop | undefined,
  evidence: Evidence,
): Shortfall | null {
  const { package: packageName, from } = upgrade;
  const { upstreams, earlier, remembered, soakMs } = evidence;
  const clusters = [...upstreams, ...earlier];
  const recorded = clusters.flatMap((source) =>
    recordsOf(source, packageName, hop).flatMap(({ failure, bundle, version, bundleDigest }) =>
      failure
        ? {
            cluster: source.cluster,
            package: packageName,
            bundle,
            version,
            ...(bundleDigest && { bundleDigest }),
            at: failure.at,
            cause: failure.cause,
          }
        : [],
    ),
  );
  const known = remembered.filter(
    (one) => one.package === packageName && isVersion(one, hop) && isSameBundle(one.bundleDigest, hop.bundleDigest),
  );
  for (const failure of [...recorded, ...known]) {
    const source = clusters.find(({ cluster }) => cluster === failure.cluster);
    const { healthyMs } = source ? soakOn(source, packageName, hop, Date.parse(failure.at)) : { healthyMs: 0 };
    if (healthyMs >= Math.max(soakMs, 1)) continue;
    const until = source && endOfSoak(source, packageName, hop, soakMs - healthyMs, evidence.now);
    const recovery = until ? ` but runs there again, with ${formatDuration(until - evidence.now)} of soak left` : '';
    const step = end ? `, a step on the way to ${end.version || end.name}` : '';
    const wayOut = end ? bypassAdvice(upgrade, end) : `push a fixed version${from ? ` with ${edgeFrom(from)}` : ''}`;
    const waitingFor = `${labelOf(packageName, hop)}${step}, which failed on ${failure.cluster} (${failure.cause})${recovery}`;
    return { status: 'failed', waitingFor, nextStep: until ? undefined : wayOut, until, failure };
  }
  return null;
}

/** Whether the version has since run healthy for a whole soak on the cluster where it failed. */
export function hasRecoveredUpstream(failure: UpstreamFailure, clusters: ClusterEvidence[], soakMs: number): boolean {
  const source = clusters.find(({ cluster }) => cluster === failure.cluster);
  if (!source) return false;
  const { healthyMs } = soakOn(source, failure.package, { ...failure, name: failure.bundle }, Date.parse(failure.at));
  return healthyMs >= Math.max(soakMs, 1);
}

/** Adds the failures that are not remembered yet. */
export function withRemembered(
  remembered: UpstreamFailure[] | undefined,
  failures: UpstreamFailure[],
): UpstreamFailure[] | undefined {
  const keyOf = (one: UpstreamFailure): string => `${one.cluster} ${one.package} ${one.bundle} ${one.bundleDigest}`;
  const known = new Set(remembered?.map(keyOf));
  const added = failures.filter((one) => !known.has(keyOf(one)) && known.add(keyOf(one)));
  return added.length > 0 ? [...(remembered ?? []), ...added].slice(-FAILURES_REMEMBERED) : remembered;
}

/** When the soak will end, if the version is running healthy now. */
function endOfSoak(
  cluster: ClusterEvidence,
  packageName: string,
  hop: UpgradeHop,
  leftMs: number,
  now: number,
): number | undefined {
  const record = recordsOf(cluster, packageName, hop).find(
    ({ uid, until, verify }) =>
      !until &&
      (verify?.answer ?? 'pass') === 'pass' &&
      cluster.operators
        .get(packageName)
        ?.some((one) => one.uid === uid && one.versions.some((run) => isRunning(run, now))),
  );
  const end =
    record && hasChecks(record, cluster.checksFor(packageName)) ? Date.parse(record.countedUntil) + leftMs : 0;
  return end > now ? end : undefined;
}

/** Whether the version is healthy now. The other cluster may have been read some seconds ago, so 20 s are allowed. */
function isRunning({ phase, healthy }: Operator['versions'][number], now: number): boolean {
  return phase === 'installed' && now - (healthy.at(-1)?.until ?? 0) < 20_000;
}

/** Says why one upstream cluster that has the operator has not proven this version. */
function unprovenOn(
  upstream: ClusterEvidence,
  packageName: string,
  hop: UpgradeHop,
  { soakMs, now }: Evidence,
): Shortfall {
  const { cluster } = upstream;
  const label = labelOf(packageName, hop);
  const records = recordsOf(upstream, packageName, hop);
  const { healthyMs } = soakOn(upstream, packageName, hop);
  const operators = upstream.operators.get(packageName) ?? [];
  const current = records.find(({ until }) => !until);
  if (current) {
    const until = endOfSoak(upstream, packageName, hop, soakMs - healthyMs, now);
    const left = formatDuration(until ? until - now : soakMs - healthyMs);
    const doing = operators.find(({ uid }) => uid === current.uid)?.doing;
    const verifies = current.verify !== undefined || upstream.checksFor(packageName).length > 0;
    const unverified =
      verifies &&
      (current.verify?.cause
        ? `the poller has no answer from ${current.verify.cause}`
        : 'its verify checks have yet to run again');
    const paused = until ? '' : `, where ${doing ? `it ${doing}` : unverified || 'the soak is paused'}`;
    const waitingFor = `${label}, which has ${left} of soak left on ${cluster}${paused}`;
    return { status: 'soaking', waitingFor, until, soakLeft: until ? `${left} on ${cluster}` : undefined };
  }
  const accept = 'or approve the digest to accept the version untested';
  if (records.some(({ ran }) => ran)) {
    const waitingFor = `${label}, which ${cluster} replaced after ${formatDuration(healthyMs)} of its ${formatDuration(soakMs)} soak`;
    return { status: 'untested', waitingFor, nextStep: `wait for a later version, ${accept}` };
  }
  const rebuilt = upstream.records.get(packageName)?.some((one) => isVersion(one, hop));
  if (rebuilt)
    return {
      status: 'untested',
      waitingFor: `${label}, whose bundle image is not the one that ${cluster} ran`,
      nextStep: `give the new bundle a new version, ${accept}`,
    };
  const [there] = operators;
  const stays = there?.installed
    ? `it is on ${there.installed.version || there.installed.name}`
    : 'it is not installed';
  const waitingFor = `${label}, which ${cluster} has not run (${stays}${there?.doing ? `, and ${there.doing}` : ''})`;
  return {
    status: 'untested',
    waitingFor,
    nextStep: `run \`catalog-poller doctor --cluster ${shellWord(cluster)}\` to see why, ${accept}`,
    underWay:
      there?.health === 'settling' || now - Date.parse(upstream.rolledAt.toSorted().at(-1) ?? '') < UPGRADE_DEADLINE,
  };
}

/** Advice, if the last versions of a package on an upstream were all replaced before their soak was over. */
function adviceIfOutpaced(
  { cluster, records, rolledAt }: ClusterEvidence,
  packageName: string,
  soakMs: number,
): string | undefined {
  const past =
    records
      .get(packageName)
      ?.filter(({ until, ran }) => until && ran)
      .slice(-TOO_FAST) ?? [];
  // The steps of one upgrade are brief too. So a version counts only if the catalog rolled while it was installed.
  const wasOutpaced = ({ healthyMs, failure, from, until = '' }: VersionRecord): boolean =>
    !failure && healthyMs < soakMs && rolledAt.some((at) => from < at && at <= until);
  if (past.length < TOO_FAST || !past.every(wasOutpaced)) return undefined;
  return `versions of ${packageName} replace each other on ${cluster} faster than the soak and none can be proven, so shorten the soak, or give ${cluster} a window that keeps each version there for longer`;
}

/** Whether a cluster up the chain has installed this step, even if too briefly for a check to see it. */
function wasInstalled(
  { package: name, channel, from, path, origins = [] }: Upgrade,
  hop: UpgradeHop,
  { upstreams, earlier }: Evidence,
): boolean {
  const route = [from, ...path.map((one) => one.name)];
  const position = route.indexOf(hop.name);
  return [...upstreams, ...earlier].some((cluster) => {
    const all = cluster.records.get(name) ?? [];
    const own = recordsOf(cluster, name, hop);
    if (own.length === 0 && all.some((one) => isVersion(one, hop))) return false;
    if (own.some(({ ran }) => ran)) return true;
    return all.some(({ ran, bundle, previous, steps = [], ...record }) => {
      if (!ran) return false;
      if (previous === hop.name || steps.includes(hop.name)) return true;
      // That cluster may have gone from a version before this step to a version after it. If it did so in the same
      // channel, OLM took the same route there, and installed this step.
      const start = previous === undefined ? -1 : origins.includes(previous) ? 0 : route.indexOf(previous);
      const end = route.indexOf(bundle);
      // The catalog may have gained a step since then. So the steps that the cluster recorded must match this route.
      const known = steps.slice(position - end);
      const sameRoute =
        (record.channel ?? '') === channel && known.every((step, index) => step === route[end - known.length + index]);
      return start >= 0 && start < position && position < end && sameRoute;
    });
  });
}
