import { selects } from '../olm/selector.ts';
import { conditionOf, type Of } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

export const OWNER_KIND = 'olm.operatorframework.io/owner-kind';
const OWNER_NAME = 'olm.operatorframework.io/owner-name';
/** catalogd's webhook sets it, so a manifest lacks it. */
export const NAME_LABEL = 'olm.operatorframework.io/metadata.name';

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
  if (!progressing || ['Succeeded', 'RollingOut'].includes(progressing.reason) || isUnseen(object)) return undefined;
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

/** Its controller has yet to answer this spec. */
export function isUnseen({ metadata, status }: Extension | Catalog): boolean {
  const progressing = status.conditions.find(({ type }) => type === 'Progressing');
  if (!progressing) return status.conditions.length === 0;
  return (progressing.observedGeneration ?? Number.POSITIVE_INFINITY) < (metadata.generation ?? 0);
}

/** By the API server's record of who wrote when. Empty if that was left out. */
export function lastWrite({ metadata }: Extension | Catalog, part: 'spec' | 'status'): string {
  const writers = metadata.managedFields.filter(
    ({ subresource }) => (subresource === 'status') === (part === 'status'),
  );
  const created = part === 'spec' && (metadata.generation ?? 1) <= 1 ? metadata.creationTimestamp : '';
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
export function extensionOf({ metadata: { labels } }: Of<'Deployment'>): string | undefined {
  return labels[OWNER_KIND] === 'ClusterExtension' ? labels[OWNER_NAME] : undefined;
}
