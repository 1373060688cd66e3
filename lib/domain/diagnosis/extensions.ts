import { compareVersions, parseVersion } from '../catalog/version.ts';
import { selects } from '../olm/selector.ts';
import { parseExtensionRange } from '../resolution/v1/range.ts';
import { conditionOf, type Of } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

export const OWNER_KIND = 'olm.operatorframework.io/owner-kind';
const OWNER_NAME = 'olm.operatorframework.io/owner-name';
/** catalogd's webhook sets it, so a manifest lacks it. */
export const NAME_LABEL = 'olm.operatorframework.io/metadata.name';

/** operator-controller 1.6 and 1.7 use the second word. */
const ROLLING_OUT = ['RollingOut', 'RolloutInProgress'];

type Extension = Of<'ClusterExtension'>;
type Catalog = Of<'ClusterCatalog'>;

/** What catalogd or operator-controller can't get past. */
export interface ProgressTrouble {
  reason: string;
  message: string;
  /** It has stopped trying. */
  final: boolean;
  /** It has lasted at least since then. Empty if nothing tells. */
  since: string;
}

/** Progressing is True both when all is well and while it retries, so only the reason tells. */
export function progressTroubleOf(object: Extension | Catalog): ProgressTrouble | undefined {
  const { conditions } = object.status;
  const progressing = conditions.find(({ type }) => type === 'Progressing');
  if (!progressing || ['Succeeded', ...ROLLING_OUT].includes(progressing.reason) || isUnseen(object)) return undefined;
  // Its own time doesn't move with its reason. These are each set by a failure, and only a success undoes them.
  const marks = conditions.filter(({ type, status }) =>
    type === 'Deprecated'
      ? status === 'Unknown'
      : ['Progressing', 'Installed', 'Serving'].includes(type) && status !== 'True',
  );
  const times = [lastWrite(object, 'status'), ...marks.map(({ lastTransitionTime }) => lastTransitionTime)];
  // When the release can't be read, only Installed says why.
  const unread =
    /^retrying to get installed bundle/.test(progressing.message) && conditionOf(object, 'Installed', 'Unknown');
  return {
    reason: progressing.reason,
    message: (unread || progressing).message,
    final: progressing.status === 'False',
    since: times.filter(Boolean).sort()[0] ?? '',
  };
}

/** A new revision is applied, and its objects are not yet ready. `since` is empty if nothing tells. */
export function rolloutOf(extension: Extension): { since: string; message: string } | undefined {
  const progressing = conditionOf(extension, 'Progressing');
  if (!progressing || !ROLLING_OUT.includes(progressing.reason) || isUnseen(extension)) return undefined;
  const revision = extension.status.activeRevisions.at(-1);
  const unready = revision?.conditions.find(({ type, status }) => type === 'Available' && status !== 'True');
  // The extension's own condition keeps its time from one rollout to the next, but each revision starts afresh.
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
  // A range that admits anything later admits one of its own bounds, or the version that follows a bound.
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

/** Follows the extension's name. */
export function cannotChange(extension: Extension): string {
  if (!extension.status.install.bundle.name) return "can't be installed";
  return isDowngrade(extension) ? "can't be downgraded" : "can't be upgraded";
}

/** Its controller has yet to answer this spec. */
export function isUnseen({ metadata, status }: Extension | Catalog): boolean {
  const progressing = status.conditions.find(({ type }) => type === 'Progressing');
  if (!progressing) return status.conditions.length === 0;
  return (progressing.observedGeneration ?? Number.POSITIVE_INFINITY) < (metadata.generation ?? 0);
}

/** By the API server's record of who wrote when. Empty if that was left out. */
export function lastWrite({ metadata, status }: Extension | Catalog, part: 'spec' | 'status'): string {
  const writers = metadata.managedFields.filter(
    ({ subresource }) => (subresource === 'status') === (part === 'status'),
  );
  // With no status at all, even the first spec has had no answer.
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

/** Those that its selector matches, available or not. */
export function catalogsOf(snapshot: ObjectSnapshot, { spec }: Extension): Catalog[] {
  return snapshot
    .all('ClusterCatalog')
    .filter(({ metadata: { name, uid, labels } }) =>
      selects(spec.source.catalog.selector, uid ? labels : { ...labels, [NAME_LABEL]: name }),
    );
}

/** The catalog that operator-controller could not read. One is enough to stop it. */
export function unreadCatalog({ message }: ProgressTrouble): string | undefined {
  return /error getting package "[^"]*" from catalog "([^"]+)"/.exec(message)?.[1];
}

/** The bundle that it resolved, and could not install. */
export function wantedBundle({ message }: ProgressTrouble): string | undefined {
  return /(?:for resolved|validating) bundle "([^"]+)"/.exec(message)?.[1];
}

/** The name of the ClusterExtension that installed it. */
export function extensionOf({ metadata: { labels } }: Pick<Of<'Deployment'>, 'metadata'>): string | undefined {
  return labels[OWNER_KIND] === 'ClusterExtension' ? labels[OWNER_NAME] : undefined;
}
