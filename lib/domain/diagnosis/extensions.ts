import { compareVersions, parseVersion } from '../catalog/version.ts';
import { selects } from '../olm/selector.ts';
import { parseExtensionRange } from '../resolution/v1/range.ts';
import { conditionOf, type Of } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

export const OWNER_KIND = 'olm.operatorframework.io/owner-kind';
const OWNER_NAME = 'olm.operatorframework.io/owner-name';
/** catalogd's webhook sets this label when a ClusterCatalog is created, so a manifest lacks it. */
export const NAME_LABEL = 'olm.operatorframework.io/metadata.name';

/** The reasons of the Progressing condition during a rollout. operator-controller 1.6 and 1.7 use the second. */
const ROLLING_OUT = ['RollingOut', 'RolloutInProgress'];

type Extension = Of<'ClusterExtension'>;
type Catalog = Of<'ClusterCatalog'>;

/** A failure that catalogd or operator-controller reports in the Progressing condition. */
export interface ProgressTrouble {
  reason: string;
  message: string;
  /** True if the controller has stopped retrying. */
  final: boolean;
  /** The failure has lasted at least since this time. Empty if the object doesn't show when it began. */
  since: string;
}

/**
 * Returns the failure that the Progressing condition reports. That condition is True both after a success and during
 * retries, so only its reason shows a failure.
 */
export function progressTroubleOf(object: Extension | Catalog): ProgressTrouble | undefined {
  const { conditions } = object.status;
  const progressing = conditions.find(({ type }) => type === 'Progressing');
  if (!progressing || ['Succeeded', ...ROLLING_OUT].includes(progressing.reason) || isUnseen(object)) return undefined;
  // Progressing's lastTransitionTime doesn't change with its reason, so it may be older than the failure. Date the
  // failure by the conditions that a failure sets and only a success clears.
  const marks = conditions.filter(({ type, status }) =>
    type === 'Deprecated'
      ? status === 'Unknown'
      : ['Progressing', 'Installed', 'Serving'].includes(type) && status !== 'True',
  );
  const times = [lastWrite(object, 'status'), ...marks.map(({ lastTransitionTime }) => lastTransitionTime)];
  // When operator-controller can't read the Helm release, only the Installed condition says why.
  const unread =
    /^retrying to get installed bundle/.test(progressing.message) && conditionOf(object, 'Installed', 'Unknown');
  return {
    reason: progressing.reason,
    message: (unread || progressing).message,
    final: progressing.status === 'False',
    since: times.filter(Boolean).sort()[0] ?? '',
  };
}

/**
 * Returns the rollout under way: a new revision is applied, and its objects are not yet ready. `since` is empty if the
 * start is unknown.
 */
export function rolloutOf(extension: Extension): { since: string; message: string } | undefined {
  const progressing = conditionOf(extension, 'Progressing');
  if (!progressing || !ROLLING_OUT.includes(progressing.reason) || isUnseen(extension)) return undefined;
  const revision = extension.status.activeRevisions.at(-1);
  const unready = revision?.conditions.find(({ type, status }) => type === 'Available' && status !== 'True');
  // The extension's Progressing condition keeps its time from one rollout to the next. Each revision has new
  // conditions, so those date this rollout.
  const marks = [...(revision?.conditions ?? []), conditionOf(extension, 'Installed', 'False')];
  const times = [lastWrite(extension, 'status'), ...marks.map((mark) => mark?.lastTransitionTime ?? '')];
  return {
    since: times.filter(Boolean).sort()[0] ?? '',
    message: [progressing.message, unready && `${revision?.name}: ${unready.reason}: ${unready.message}`]
      .filter(Boolean)
      .join(' '),
  };
}

/** Whether the spec asks for nothing but versions below the installed one. */
export function isDowngrade({ spec, status }: Extension): boolean {
  const { version } = spec.source.catalog;
  const [range, installed] = [parseExtensionRange(version), parseVersion(status.install.bundle.version)];
  if (!range || !installed) return false;
  // To learn whether the range admits any later version, it is enough to try each version that the range names, and the
  // next patch, minor and major version after each.
  const bounds = [...version.matchAll(/(\d+)(?:\.(\d+))?(?:\.(\d+))?/g)].map((found) =>
    found.slice(1).map((part) => BigInt(part ?? 0)),
  );
  const candidates = [installed.core, ...bounds].flatMap(([major = 0n, minor = 0n, patch = 0n]) =>
    [
      [major, minor, patch],
      [major, minor, patch + 1n],
      [major, minor + 1n, 0n],
      [major + 1n, 0n, 0n],
    ].map((core) => ({ core, pre: [] })),
  );
  const named = parseVersion(version.replace(/^[=v\s]+/, ''));
  return ![installed, ...candidates, ...(named ? [named] : [])].some(
    (one) => compareVersions(one, installed) >= 0 && range(one),
  );
}

/** The words that follow the extension's name in a message about its failure. */
export function cannotChange(extension: Extension): string {
  if (!extension.status.install.bundle.name) return "can't be installed";
  return isDowngrade(extension) ? "can't be downgraded" : "can't be upgraded";
}

/** Whether the object's controller has yet to write a status for the present spec. */
export function isUnseen({ metadata, status }: Extension | Catalog): boolean {
  const progressing = status.conditions.find(({ type }) => type === 'Progressing');
  if (!progressing) return status.conditions.length === 0;
  return (progressing.observedGeneration ?? Number.POSITIVE_INFINITY) < (metadata.generation ?? 0);
}

/**
 * When the spec or the status was last written, according to managedFields. Empty if the object was saved without them.
 */
export function lastWrite({ metadata, status }: Extension | Catalog, part: 'spec' | 'status'): string {
  const writers = metadata.managedFields.filter(
    ({ subresource }) => (subresource === 'status') === (part === 'status'),
  );
  // If the controller has written no status at all, it has been silent since the object was created.
  const first = (metadata.generation ?? 1) <= 1 || status.conditions.length === 0;
  const created = part === 'spec' && first ? metadata.creationTimestamp : '';
  return (
    created ||
    (writers
      .map(({ time }) => time)
      .sort()
      .at(-1) ??
      '')
  );
}

export function isAvailable({ spec }: Catalog): boolean {
  return spec.availabilityMode !== 'Unavailable';
}

/** The ClusterCatalogs that the extension's selector matches, whether or not they are available. */
export function catalogsOf(snapshot: ObjectSnapshot, { spec }: Extension): Catalog[] {
  return snapshot
    .all('ClusterCatalog')
    .filter(({ metadata: { name, uid, labels } }) =>
      selects(spec.source.catalog.selector, uid ? labels : { ...labels, [NAME_LABEL]: name }),
    );
}

/**
 * The name of the catalog that operator-controller could not read. One unreadable catalog stops the whole resolution.
 */
export function unreadCatalog({ message }: ProgressTrouble): string | undefined {
  return /error getting package "[^"]*" from catalog "([^"]+)"/.exec(message)?.[1];
}

/** The name of the bundle that operator-controller resolved, and could not install. */
export function wantedBundle({ message }: ProgressTrouble): string | undefined {
  return /(?:for resolved|validating) bundle "([^"]+)"/.exec(message)?.[1];
}

/** The name of the ClusterExtension that installed the object. */
export function extensionOf({ metadata: { labels } }: Pick<Of<'Deployment'>, 'metadata'>): string | undefined {
  return labels[OWNER_KIND] === 'ClusterExtension' ? labels[OWNER_NAME] : undefined;
}
