import { append } from '../../../base/lists.ts';
import { MINUTE } from '../../../base/time.ts';
import { shortDigest } from '../../image/digest.ts';
import { referenceOf } from '../../image/reference.ts';
import { type Aim, catalogCommand } from '../commands.ts';
import { REACH_CATALOGD } from '../extension-failures.ts';
import { isAvailable, isUnseen, lastWrite, type ProgressTrouble, progressTroubleOf } from '../extensions.ts';
import { objectNameOf, quoteObject, type Rule } from '../finding.ts';
import { namesTagAndDigest, TAG_AND_DIGEST } from '../image-source.ts';
import { conditionOf, type Of } from '../objects.ts';
import type { Mistake } from '../polling.ts';
import { pullFailureIn } from '../pull-failures.ts';
import type { ObjectSnapshot } from '../snapshot.ts';
import { catalogsBlamed } from './extensions.ts';

type Catalog = Of<'ClusterCatalog'>;
type Extension = Of<'ClusterExtension'>;

const UNPACK_TIME = 10 * MINUTE;
const CATALOGD_LOG = "Look at catalogd's pod and its log, in olmv1-system or on OpenShift in openshift-catalogd.";

function whyNotUnpacked(
  aim: Aim,
  catalog: Catalog,
  { message }: ProgressTrouble,
): { code: string; because: string; remedy: string; passing?: boolean | undefined } {
  const check = catalogCommand(aim, 'diff', { ...catalog.metadata, namespace: 'clustercatalog' });
  if (namesTagAndDigest(catalog)) return TAG_AND_DIGEST;
  if (/missing the required label/.test(message)) {
    return {
      code: 'catalog-label-missing',
      because: 'its image has no label that says where the catalog is',
      remedy:
        "Build the image with the label operators.operatorframework.io.index.configs.v1 set to the catalog's directory. OLM v1 can't serve a SQLite index or a bundle.",
    };
  }
  if (/error storing fbc/.test(message) && !/no space left|read-only file system/.test(message))
    return {
      code: 'catalog-content-invalid',
      because: "its content doesn't parse",
      remedy: `Find the fault with \`${check}\`, and push a fixed image.`,
    };
  const pull = pullFailureIn(message);
  if (!pull)
    return {
      code: 'catalog-not-unpacked',
      because: "catalogd can't unpack its image",
      remedy: CATALOGD_LOG,
      passing: true,
    };
  return {
    ...pull,
    code: `catalog-image-${pull.kind}`,
    because: `its image can't be pulled: ${pull.because}`,
    remedy: pull.remedy('catalogd'),
  };
}

function notUnpacked(
  snapshot: ObjectSnapshot,
  catalog: Catalog,
  trouble: ProgressTrouble,
  stopped: Extension[],
): Mistake {
  const { code, because, remedy, passing } = whyNotUnpacked(snapshot.aim, catalog, trouble);
  const digest = referenceOf(catalog.status.resolvedSource.image.ref)?.digest;
  // A restart of catalogd loses the old content, but Serving stays True. So trust that condition only if the catalog
  // blocks no extension.
  const serves = conditionOf(catalog, 'Serving') && stopped.length === 0;
  const state = serves ? `goes on serving old content${digest ? ` (${shortDigest(digest)})` : ''}` : "doesn't serve";
  return {
    code,
    severity: passing && !trouble.final && snapshot.isBrief(trouble.since) ? 'warning' : 'error',
    message: `The ClusterCatalog ${state}, because ${because}.${trouble.final ? ' catalogd has stopped trying.' : ''}`,
    evidence: [quoteObject(catalog, trouble.reason, trouble.message)],
    remedy,
  };
}

function faultOf(snapshot: ObjectSnapshot, catalog: Catalog, stopped: Extension[]): Mistake | undefined {
  // A manifest has no status to explain.
  if (!catalog.metadata.uid && catalog.status.conditions.length === 0) return undefined;
  if (!isAvailable(catalog)) {
    return {
      code: 'catalog-unavailable',
      severity: stopped.length > 0 ? 'error' : 'info',
      message: "The ClusterCatalog is switched off, so it doesn't serve, and no extension uses it.",
      evidence: ['spec.availabilityMode is Unavailable'],
      remedy: 'If that is not intended, set spec.availabilityMode to Available.',
    };
  }
  const trouble = progressTroubleOf(catalog);
  if (trouble) return notUnpacked(snapshot, catalog, trouble, stopped);
  const serving = conditionOf(catalog, 'Serving');
  if (isUnseen(catalog) || !serving) {
    // A large image takes catalogd a while, and it writes no status until it is done.
    const since = lastWrite(catalog, 'spec');
    if (snapshot.isBrief(since))
      return {
        code: 'in-progress',
        severity: 'info',
        message: 'catalogd is still at work on this ClusterCatalog.',
        evidence: [],
        remedy: 'Run doctor again in a few minutes.',
      };
    return {
      code: 'catalogd-silent',
      severity: stopped.length > 0 || snapshot.hasLasted(since, UNPACK_TIME) ? 'error' : 'warning',
      message: `catalogd has not unpacked the image that the spec names, and has not said why. The ClusterCatalog ${serving ? 'may serve old content' : "doesn't serve"}.`,
      evidence: [quoteObject(catalog, isUnseen(catalog) ? 'its status does not answer its spec' : 'it is not Serving')],
      remedy: CATALOGD_LOG,
    };
  }
  if (stopped.length === 0) return undefined;
  return {
    code: 'catalogd-unreachable',
    severity: stopped.every((one) => snapshot.isBrief(progressTroubleOf(one)?.since ?? '')) ? 'warning' : 'error',
    message:
      "The ClusterCatalog's status says that it serves, but operator-controller can't get its content from catalogd.",
    evidence: stopped
      .slice(0, 1)
      .map((one) => quoteObject(one, progressTroubleOf(one)?.reason, progressTroubleOf(one)?.message)),
    remedy: REACH_CATALOGD,
  };
}

export const failingClusterCatalogs: Rule = (snapshot) => {
  const stoppedBy = new Map<string, Extension[]>();
  for (const extension of snapshot.all('ClusterExtension'))
    for (const name of catalogsBlamed(snapshot, extension)) append(stoppedBy, name, extension);
  return snapshot.all('ClusterCatalog').flatMap((catalog) => {
    const stopped = stoppedBy.get(catalog.metadata.name) ?? [];
    const fault = faultOf(snapshot, catalog, stopped);
    const extensions = stopped.map(({ metadata }) => metadata.name);
    return fault ? { ...fault, stage: 'catalog', object: objectNameOf(catalog), blocks: [], extensions } : [];
  });
};
