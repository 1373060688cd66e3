import { isRecord } from '../../base/json.ts';
import { quoted } from '../../base/text.ts';
import { referenceOf } from '../image/reference.ts';
import { FOLLOW } from '../olm/lock.ts';
import type { Mode } from '../policy/settings.ts';
import { type Aim, catalogCommand } from './commands.ts';
import { progressTroubleOf } from './extensions.ts';
import type { Of } from './objects.ts';
import { followWithoutDigest, type Mistake, NEEDS_NO_POLL } from './polling.ts';

type Catalog = Of<'ClusterCatalog'>;

const POLL = 'spec.source.image.pollIntervalMinutes';

export const TAG_AND_DIGEST = {
  code: 'tag-and-digest',
  because: 'its image names both a tag and a digest, which catalogd refuses',
  remedy: `Write spec.source.image.ref as repository@digest. To follow the tag from that digest on, name the tag in the annotation ${FOLLOW}.`,
};

export function imageSourceOf({ spec: { source } }: Catalog): { ref: string; minutes: unknown } {
  const image = isRecord(source) && isRecord(source.image) ? source.image : {};
  return { ref: typeof image.ref === 'string' ? image.ref : '', minutes: image.pollIntervalMinutes ?? undefined };
}

export function namesTagAndDigest(catalog: Catalog): boolean {
  const reference = referenceOf(imageSourceOf(catalog).ref);
  return Boolean(reference?.tag && reference.digest);
}

/** Finds the mistakes in how a ClusterCatalog names its image, and in how the catalog is refreshed. */
export function imageSourceMistakes(catalog: Catalog, mode: Mode, aim: Aim): Mistake[] {
  const { annotations } = catalog.metadata;
  const { ref, minutes } = imageSourceOf(catalog);
  const reference = referenceOf(ref);
  const found: Mistake[] = [];
  const add = (code: string, message: string, evidence: string, remedy: string): number =>
    found.push({
      code,
      severity: code === 'never-refreshed' ? 'warning' : 'error',
      message,
      evidence: [evidence],
      remedy,
    });

  // Once catalogd has reported this failure, the rule for failing ClusterCatalogs gives the finding instead.
  if (namesTagAndDigest(catalog) && !progressTroubleOf(catalog)) {
    const { code, because, remedy } = TAG_AND_DIGEST;
    add(code, `The ClusterCatalog can't be unpacked, because ${because}.`, `spec.source.image.ref is ${ref}`, remedy);
  }
  if (minutes !== undefined && reference?.digest) {
    add(
      'polling-pinned-image',
      'The API server refuses a ClusterCatalog that polls a digest.',
      `spec.source.image.ref names a digest, and ${POLL} is set`,
      FOLLOW in annotations ? `Remove ${POLL}. ${NEEDS_NO_POLL}` : `Remove ${POLL}, or name a tag.`,
    );
  } else if (minutes !== undefined && !(Number.isInteger(minutes) && Number(minutes) >= 1)) {
    add(
      'invalid-interval',
      "The API server refuses the ClusterCatalog, because the poll's interval is not a whole number of at least 1.",
      `${POLL} is ${typeof minutes === 'string' ? quoted(minutes) : Number(minutes)}`,
      'Write the minutes with no unit or quotes, such as 10. To stop polling, remove the key.',
    );
  }
  if (reference && !reference.digest && FOLLOW in annotations)
    found.push(
      followWithoutDigest(
        'catalogd',
        'spec.source.image.ref',
        catalogCommand(aim, 'lock', { ...catalog.metadata, namespace: 'clustercatalog' }),
      ),
    );

  const meant = mode !== 'observe' || catalog.spec.availabilityMode === 'Unavailable';
  if (found.length === 0 && reference && !reference.digest && minutes === undefined && !meant) {
    add(
      'never-refreshed',
      "Nothing refreshes this catalog's tag, so the catalog serves the same content until catalogd happens to restart.",
      `The ClusterCatalog has neither ${POLL} nor the annotation catalog-poller/mode=roll`,
      `Annotate the ClusterCatalog with catalog-poller/mode=roll, or set ${POLL}. If its content should never change, name a digest.`,
    );
  }
  return found;
}
