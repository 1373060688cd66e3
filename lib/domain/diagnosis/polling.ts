import * as z from 'zod';
import { isRecord, readJson } from '../../base/json.ts';
import { quoted } from '../../base/text.ts';
import { readDuration } from '../../base/time.ts';
import { referenceOf } from '../image/reference.ts';
import { FOLLOW } from '../olm/lock.ts';
import type { Mode } from '../policy/settings.ts';
import type { Finding } from './finding.ts';

export type Mistake = Omit<Finding, 'object'>;

type Spec = Record<string, unknown>;

interface Catalog {
  metadata: { annotations: Record<string, string> };
  spec: Spec;
}

export const NEEDS_NO_POLL = "a locked catalog needs no poll of OLM's, since the poller follows its tag.";

const applied = z.looseObject({ spec: z.record(z.string(), z.unknown()) });

/** The one place where a field that the API server dropped survives. */
export function lastApplied(annotations: Record<string, string>): z.infer<typeof applied> | undefined {
  return readJson(applied, annotations['kubectl.kubernetes.io/last-applied-configuration'] ?? '');
}

/** Undefined if OLM's poll is off. */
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

/** Whether or not its tag can be read, which is a finding of its own. */
export function isLocked({ metadata, spec }: Catalog): boolean {
  return FOLLOW in metadata.annotations && imageKind(spec) === 'digest';
}

export function followWithoutDigest(server: string, field: string): Mistake {
  return {
    code: 'follow-without-digest',
    severity: 'error',
    message: `It has ${FOLLOW} but is not locked, so nothing controls what a restart of ${server} serves.`,
    evidence: [`${FOLLOW} is set, and ${field} names no digest`],
    remedy: `Write ${field} as repository@digest. If nothing else manages that field, catalog-poller lock does so. For no lock, remove the annotation.`,
  };
}

function halfLocked({ metadata, spec }: Catalog): Mistake | undefined {
  return FOLLOW in metadata.annotations && imageKind(spec) !== 'digest'
    ? followWithoutDigest('its pod', 'spec.image')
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

function droppedPoll({ metadata, spec }: Catalog, refreshed: boolean): Mistake | undefined {
  const written = spec.poll ?? lastApplied(metadata.annotations)?.spec.poll;
  if (written === undefined) return undefined;
  const interval = scalar(isRecord(written) ? written.interval : written);
  const where = spec.poll === undefined ? ', in the last applied configuration' : '';
  return {
    code: 'dropped-poll',
    severity: refreshed ? 'warning' : 'error',
    message: `The API server drops spec.poll, which is no field of a CatalogSource${refreshed ? '' : ', so nothing ever polls'}.`,
    evidence: [`spec.poll is ${quoted(interval)}${where}`],
    remedy: `In its place, write ${strategy(interval)}`,
  };
}

function badInterval({ spec }: Catalog): Mistake | undefined {
  const interval = intervalOf(spec);
  const ms = readDuration(interval ?? '');
  if (interval === undefined || (ms ?? 0) > 0) return undefined;
  const shared = { severity: 'error' as const, evidence: [`The poll's interval is ${quoted(interval)}`] };
  if (ms === undefined) {
    return {
      ...shared,
      code: 'invalid-interval',
      message: "The poll's interval is not a Go duration, so OLM polls every 15 minutes instead.",
      remedy: 'Write it with a unit of s, m or h and no spaces, such as 10m or 24h.',
    };
  }
  return {
    ...shared,
    code: 'zero-interval',
    message: "An interval of zero or less doesn't turn OLM's poll off: it is always due, and starts pod after pod.",
    remedy: 'Set a real interval. To stop polling, remove the whole updateStrategy key, or run catalog-poller adopt.',
  };
}

function pollingPinned({ metadata, spec }: Catalog): Mistake | undefined {
  if (intervalOf(spec) === undefined || imageKind(spec) !== 'digest') return undefined;
  return {
    code: 'polling-pinned-image',
    severity: 'warning',
    message: "OLM starts a pod at every interval to poll an image that is pinned by digest, and so can't change.",
    evidence: ['spec.image names a digest, and spec.updateStrategy.registryPoll is set'],
    remedy: metadata.annotations['catalog-poller/pinned']
      ? 'Run catalog-poller unpin when the tag is good again, or catalog-poller adopt to turn the poll off.'
      : 'Remove the whole updateStrategy key, or name a tag.',
  };
}

/** The mistakes in how a catalog is refreshed. A bare tag is one only if no other explains it. */
export function pollingMistakes(catalog: Catalog, mode: Mode): Mistake[] {
  const locked = isLocked(catalog);
  const refreshed = intervalOf(catalog.spec) !== undefined || mode === 'roll' || locked;
  const found = [emptyStrategy, droppedPoll, badInterval, pollingPinned, halfLocked].flatMap(
    (rule) => rule(catalog, refreshed) ?? [],
  );
  if (locked) {
    return found.map((mistake) => {
      const key = mistake.code === 'dropped-poll' ? 'spec.poll' : 'the whole updateStrategy key';
      return { ...mistake, remedy: `Remove ${key}; ${NEEDS_NO_POLL}` };
    });
  }
  if (found.length > 0 || refreshed || mode === 'ignore' || imageKind(catalog.spec) !== 'tag') return found;
  return [
    {
      code: 'never-refreshed',
      severity: 'warning',
      message: "Nothing refreshes this catalog's tag, so it serves what it has until its pod happens to restart.",
      evidence: ['It has neither spec.updateStrategy.registryPoll nor the annotation catalog-poller/mode=roll'],
      remedy: `Annotate it with catalog-poller/mode=roll, or write ${strategy('')}. If it should never change, name a digest.`,
    },
  ];
}
