import { append } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { failureOf } from '../diagnosis/extension-failures.ts';
import {
  cannotChange,
  catalogsOf,
  extensionOf,
  isAvailable,
  isUnseen,
  lastWrite,
  type ProgressTrouble,
  progressTroubleOf,
  rolloutOf,
  wantedBundle,
} from '../diagnosis/extensions.ts';
import { conditionOf, type Of } from '../diagnosis/objects.ts';
import type { ObjectSnapshot } from '../diagnosis/snapshot.ts';
import { argumentFor } from '../olm/catalog.ts';
import type { Details, DetailsByOperator } from './details.ts';
import { deprecationOf, HEALTHY, keyOf, type Operator, type OperatorStanding, underWay } from './operator.ts';
import type { VersionRun } from './version-run.ts';
import { judgeWorkload, latest, type Workload } from './workload.ts';

type Extension = Of<'ClusterExtension'>;
type Deployment = Of<'Deployment'>;

/** Mistakes in an extension's own spec, which no catalog causes. */
const MISTAKES = ['invalid-extension', 'service-account-missing', 'namespace-missing'];
const NOT_OFFERED = ['no-such-package', 'no-such-channel', 'no-such-version'];

/**
 * Returns an operator for each ClusterExtension. An extension doesn't say which catalog it came from, and any catalog
 * that it selects can block it. So it counts as an operator of each of those catalogs.
 */
export function extensionsIn(snapshot: ObjectSnapshot, details?: DetailsByOperator): Operator[] {
  const deployments = new Map<string | undefined, Deployment[]>();
  for (const one of snapshot.all('Deployment')) append(deployments, extensionOf(one), one);
  return snapshot.all('ClusterExtension').map((extension) => {
    const { metadata } = extension;
    return operatorOf(snapshot, extension, deployments.get(metadata.name) ?? [], details?.get(keyOf(metadata)));
  });
}

function operatorOf(
  snapshot: ObjectSnapshot,
  extension: Extension,
  deployments: Deployment[],
  details: Details | undefined,
): Operator {
  const { metadata, spec, status } = extension;
  const { packageName, channels, selector, upgradeConstraintPolicy } = spec.source.catalog;
  const { bundle } = status.install;
  const { now } = snapshot;
  const catalogs = catalogsOf(snapshot, extension).filter(isAvailable);
  const trouble = progressTroubleOf(extension);
  const own = ownStanding(snapshot, extension, trouble);
  const workloads = deployments.map((one) => judgeWorkload(one, details?.pods, now));
  const all = [own, ...workloads.map(({ standing }) => standing)];
  const standing =
    all.find(({ health }) => health === 'failed') ?? all.find(({ health }) => health === 'settling') ?? own;
  const wanted = trouble && wantedBundle(trouble);
  const code = (trouble && failureOf(extension, trouble)?.code) ?? '';
  const mistaken = MISTAKES.includes(code);
  const selectsOne =
    catalogs.length === 1 && Object.keys(selector.matchLabels).length + selector.matchExpressions.length > 0;

  const since = Date.parse(lastWrite(extension, 'status')) || now;
  const direct = upgradeConstraintPolicy === 'SelfCertified';
  const versions: VersionRun[] = bundle.name ? [{ ...installedRun(bundle, since, workloads, now), direct }] : [];
  if (wanted && wanted !== bundle.name) {
    const failure = own.health === 'failed' && !mistaken ? { at: now, cause: own.detail ?? trouble.reason } : undefined;
    const version = /with version "([^"]+)"/.exec(trouble.message)?.[1] ?? '';
    versions.push({ name: wanted, version, phase: 'waiting', since, healthy: [], failure });
  }
  const aboutOwn = standing === own && own.health !== 'healthy';
  // A failed fetch of a catalog rewrites the status, so the pods' age may show that the version arrived earlier.
  const broughtAt = Math.min(since, (aboutOwn ? undefined : latest(workloads.map((one) => one.deployedAt))) ?? since);
  const unpackedAt = latest(catalogs.map((one) => Date.parse(one.status.lastUnpacked) || undefined));
  return {
    kind: 'ClusterExtension',
    namespace: '',
    installNamespace: spec.namespace,
    name: metadata.name,
    package: packageName,
    channel: channels.toSorted().join(',') || null,
    installed: bundle.name ? { name: bundle.name, version: bundle.version } : null,
    catalogs: catalogs.map((catalog) => argumentFor(catalog.metadata)),
    deprecated: deprecationOf(extension),
    uid: metadata.uid,
    generation: metadata.generation ?? 0,
    versions,
    csv: aboutOwn ? (!mistaken && wanted) || '' : bundle.name,
    // Leave the time out if the version arrived after the last unpack. The poller may first see a digest only after the
    // extension has upgraded from it, and the failure would then seem older than the digest that brought it.
    broughtAt: unpackedAt !== undefined && broughtAt >= unpackedAt ? undefined : broughtAt,
    downAt: latest(workloads.map(({ downAt }) => downAt)),
    undecided: aboutOwn && own.retrying === true && !wanted,
    unrelated: aboutOwn && !bundle.name && !selectsOne && (mistaken || NOT_OFFERED.includes(code)),
    ...standing,
  };
}

function installedRun(
  { name, version }: { name: string; version: string },
  since: number,
  workloads: Workload[],
  now: number,
): VersionRun {
  const ups = workloads.map(({ upSince }) => upSince);
  const failure = workloads.find(({ standing }) => standing.health === 'failed')?.standing;
  return {
    name,
    version,
    phase: workloads.every(({ hasRun }) => hasRun) ? 'installed' : 'installing',
    since,
    // Healthy time comes from the Deployments. Any write of the status moves `since`, which would cut the soak short.
    healthy: ups.includes(undefined) ? [] : [{ from: Math.min(now, latest(ups) ?? 0), until: now }],
    crashedAt: latest(workloads.map(({ crashedAt }) => crashedAt)),
    failure: failure && { at: now, cause: failure.detail ?? `${name} ${failure.doing}` },
  };
}

/** Whether the extension is installed, and operator-controller has nothing left to do for its present spec. */
export function hasAnsweredSpec(extension: Extension): boolean {
  const busy = isUnseen(extension) || progressTroubleOf(extension) || rolloutOf(extension);
  return !busy && conditionOf(extension, 'Installed') !== undefined;
}

function ownStanding(
  snapshot: ObjectSnapshot,
  extension: Extension,
  trouble: ProgressTrouble | undefined,
): OperatorStanding {
  const { name, version } = extension.status.install.bundle;
  const verb = name ? 'upgrading' : 'installing';
  const lasted = (since: string): number => snapshot.now - Date.parse(since);
  if (isUnseen(extension))
    return retrying(
      underWay(lasted(lastWrite(extension, 'spec')), verb, 'operator-controller has not answered its spec'),
    );
  if (!trouble) {
    if (hasAnsweredSpec(extension)) return HEALTHY;
    const absent = extension.status.conditions.find(({ type }) => type === 'Installed');
    const { since, message } = rolloutOf(extension) ?? {
      since: absent?.lastTransitionTime || lastWrite(extension, 'status'),
      message: absent?.message,
    };
    return retrying(underWay(lasted(since), verb, message));
  }

  const failure = failureOf(extension, trouble);
  const detail = oneLine(trouble.message || trouble.reason, 2000);
  // Objects that are applied together arrive in any order, so a new extension may briefly lack its catalog or its
  // rights.
  const certain = failure && !failure.passing && !snapshot.isBrief(extension.metadata.creationTimestamp);
  if (trouble.final || certain) {
    const doing = failure?.stage === 'resolution' ? "can't be resolved" : cannotChange(extension);
    return { health: 'failed', doing: name ? `stays at ${version || name} and ${doing}` : doing, detail };
  }
  return retrying({ ...underWay(lasted(trouble.since), 'retrying'), detail });
}

function retrying(standing: OperatorStanding): OperatorStanding {
  return { ...standing, retrying: true };
}
