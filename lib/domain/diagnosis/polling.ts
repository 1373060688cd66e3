import * as z from 'zod';
import { isRecord, readJson } from '../../base/json.ts';
import { quoted } from '../../base/text.ts';
import { readDuration } from '../../base/time.ts';
import { referenceOf } from '../image/reference.ts';
import { FOLLOW } from '../olm/lock.ts';
import type { Mode } from '../policy/settings.ts';
import { type Aim, catalogCommand, NO_AIM } from './commands.ts';
import type { Finding } from './finding.ts';

export type Mistake = Omit<Finding, 'object'>;

type Spec = Record<string, unknown>;

interface Catalog {
  metadata: { namespace: string; name: string; annotations: Record<string, string> };
  spec: Spec;
}

interface Circumstances {
  /** Whether anything refreshes the catalog: OLM's poll, the poller's mode or a lock. */
  refreshed: boolean;
  aim: Aim;
}

export const NEEDS_NO_POLL = 'A locked catalog needs no poll by OLM, because the poller follows its tag.';

const applied = z.looseObject({ spec: z.record(z.string(), z.unknown()) });

/**
 * Reads the manifest that `kubectl apply` saved in an annotation. A field that the API server dropped survives only
 * there.
 */
export function lastApplied(annotations: Record<string, string>): z.infer<typeof applied> | undefined {
  return readJson(applied, annotations['kubectl.kubernetes.io/last-applied-configuration'] ?? '');
}

/** The interval of OLM's poll, as it is written. Undefined if the poll is off. */
export function intervalOf({ updateStrategy }: Spec): string | undefined {
  const poll = isRecord(updateStrategy) ? updateStrategy.registryPoll : undefined;
  return isRecord(poll) ? scalar(poll.interval) : undefined;
}

function scalar(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

function strategy(interval: string): string {
  const usable = (readDuration(interval) ?? 0) > 0 ? interval : '10m';
  return `updateStrategy: {registryPoll: {interval: ${usable}}}`;
}

function imageKind({ sourceType, image }: Spec): 'tag' | 'digest' | undefined {
  const reference = sourceType === 'grpc' && typeof image === 'string' && referenceOf(image);
  return reference ? (reference.digest ? 'digest' : 'tag') : undefined;
}

/**
 * Whether the catalog has the follow annotation and names a digest. An unreadable annotation still counts, and gets a
 * finding of its own.
 */
export function isLocked({ metadata, spec }: Catalog): boolean {
  return FOLLOW in metadata.annotations && imageKind(spec) === 'digest';
}

export function followWithoutDigest(server: string, field: string, lock: string): Mistake {
  return {
    code: 'follow-without-digest',
    severity: 'error',
    message: `The catalog has the annotation ${FOLLOW} but is not locked, so nothing controls what a restart of ${server} serves.`,
    evidence: [`${FOLLOW} is set, and ${field} names no digest`],
    remedy: `Write ${field} as repository@digest. If nothing else manages that field, \`${lock}\` writes it for you. If you don't want a lock, remove the annotation.`,
  };
}

function halfLocked({ metadata, spec }: Catalog, { aim }: Circumstances): Mistake | undefined {
  return FOLLOW in metadata.annotations && imageKind(spec) !== 'digest'
    ? followWithoutDigest('its pod', 'spec.image', catalogCommand(aim, 'lock', metadata))
    : undefined;
}

function emptyStrategy({ spec }: Catalog): Mistake | undefined {
  if (!isRecord(spec.updateStrategy) || isRecord(spec.updateStrategy.registryPoll)) return undefined;
  return {
    code: 'empty-update-strategy',
    severity: 'error',
    message: "An updateStrategy with no registryPoll crashes OLM's catalog operator, and so stops every install.",
    evidence: ['spec.updateStrategy has no registryPoll'],
    remedy: `Remove the whole updateStrategy key, or write ${strategy('')}`,
  };
}

function droppedPoll({ metadata, spec }: Catalog, { refreshed }: Circumstances): Mistake | undefined {
  const written = spec.poll ?? lastApplied(metadata.annotations)?.spec.poll;
  if (written === undefined) return undefined;
  const interval = scalar(isRecord(written) ? written.interval : written);
  const where = spec.poll === undefined ? ', in the last applied configuration' : '';
  return {
    code: 'dropped-poll',
    severity: refreshed ? 'warning' : 'error',
    message: `The API server drops spec.poll, which is no field of a CatalogSource${refreshed ? '' : ', so nothing ever polls'}.`,
    evidence: [`spec.poll is ${quoted(interval)}${where}`],
    remedy: `In place of spec.poll, write ${strategy(interval)}`,
  };
}

function badInterval({ metadata, spec }: Catalog, { aim }: Circumstances): Mistake | undefined {
  const interval = intervalOf(spec);
  const ms = readDuration(interval ?? '');
  if (interval === undefined || (ms ?? 0) > 0) return undefined;
  const shared = { severity: 'error' as const, evidence: [`The poll's interval is ${quoted(interval)}`] };
  if (ms === undefined) {
    return {
      ...shared,
      code: 'invalid-interval',
      message: "The poll's interval is not a Go duration, so OLM polls every 15 minutes instead.",
      remedy: 'Write the interval with a unit of s, m or h and no spaces, such as 10m or 24h.',
    };
  }
  return {
    ...shared,
    code: 'zero-interval',
    message:
      "An interval of zero or less doesn't turn OLM's poll off. The poll is always due, so OLM starts pod after pod.",
    remedy: `Set an interval above zero. To stop polling, remove the whole updateStrategy key, or run ${catalogCommand(aim, 'adopt', metadata)}`,
  };
}

function pollingPinned({ metadata, spec }: Catalog, { aim }: Circumstances): Mistake | undefined {
  if (intervalOf(spec) === undefined || imageKind(spec) !== 'digest') return undefined;
  return {
    code: 'polling-pinned-image',
    severity: 'warning',
    message: "OLM starts a pod at every interval to poll the image. The image is named by digest, so it can't change.",
    evidence: ['spec.image names a digest, and spec.updateStrategy.registryPoll is set'],
    remedy: metadata.annotations['catalog-poller/pinned']
      ? `When the tag is good again, run \`${catalogCommand(aim, 'unpin', metadata)}\`. Or turn the poll off with \`${catalogCommand(aim, 'adopt', metadata)}\`.`
      : 'Remove the whole updateStrategy key, or name a tag.',
  };
}

/**
 * Finds the mistakes in how a CatalogSource is refreshed. A tag that nothing refreshes is reported only if there is no
 * other mistake, since the other mistake may be the reason.
 */
export function pollingMistakes(catalog: Catalog, mode: Mode, aim: Aim = NO_AIM): Mistake[] {
  const locked = isLocked(catalog);
  const refreshed = intervalOf(catalog.spec) !== undefined || mode === 'roll' || locked;
  const found = [emptyStrategy, droppedPoll, badInterval, pollingPinned, halfLocked].flatMap(
    (rule) => rule(catalog, { refreshed, aim }) ?? [],
  );
  if (locked) {
    return found.map((mistake) => {
      const key = mistake.code === 'dropped-poll' ? 'spec.poll' : 'the whole updateStrategy key';
      return { ...mistake, remedy: `Remove ${key}. ${NEEDS_NO_POLL}` };
    });
  }
  if (found.length > 0 || refreshed || mode === 'ignore' || imageKind(catalog.spec) !== 'tag') return found;
  return [
    {
      code: 'never-refreshed',
      severity: 'warning',
      message:
        "Nothing refreshes this catalog's tag, so the catalog serves the same content until its pod happens to restart.",
      evidence: [
        'The CatalogSource has neither spec.updateStrategy.registryPoll nor the annotation catalog-poller/mode=roll',
      ],
      remedy: `Annotate the CatalogSource with catalog-poller/mode=roll, or write ${strategy('')}. If its content should never change, name a digest.`,
    },
  ];
}
