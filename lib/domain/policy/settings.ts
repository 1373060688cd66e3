import * as z from 'zod';
import { messageOf } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { oneLine, quoted } from '../../base/text.ts';
import { MINUTE, parseDuration } from '../../base/time.ts';
import { parseVersion } from '../catalog/version.ts';
import { isDigest } from '../image/digest.ts';

// The values that a catalog's annotations and the config file may hold, and their parsers.

/** The modes, from the strictest to the loosest. */
export const MODES = ['ignore', 'observe', 'roll'] as const;
/** The gates, from the strictest to the loosest. */
export const GATES = ['manual', 'impact'] as const;
export const STRATEGIES = ['surge', 'olm', 'recreate'] as const;
export const UPGRADES = ['manual', 'auto'] as const;
export type Mode = (typeof MODES)[number];
export type Gate = (typeof GATES)[number];
export type Strategy = (typeof STRATEGIES)[number];

export const ANNOTATION_PREFIX = 'catalog-poller/';

export type Annotations = Record<string, string>;

export interface Hold {
  reason?: string | undefined;
  /** When the hold ends, as an RFC 3339 time. */
  until?: string | undefined;
}

const approval = z.object({
  digest: z.string(),
  at: z.iso.datetime({ offset: true }),
  by: z.string().nullish(),
  reason: z.string().nullish(),
  /** True for an emergency approval, which also passes delays, windows and `after`. */
  now: z.boolean().optional(),
  /**
   * The followed tag's digest at the time of the approval. An emergency digest stays until the tag moves from there.
   */
  tagDigest: z.string().nullish(),
});
export type Approval = z.infer<typeof approval>;

const isTime = (text: string): boolean => z.iso.datetime({ offset: true }).safeParse(text).success;

/** Says that the subject is on hold, as a clause. Null if there is no hold, or it has ended. */
export function holdInEffect(subject: string, { reason, until }: Hold, now: number): string | null {
  // A hold whose end time can't be read never ends. `isTime` is needed because Date.parse would read "Dec 31" as a day
  // in 2001.
  if (until === undefined ? reason === undefined : isTime(until) && Date.parse(until) <= now) return null;
  return `${subject} is on hold${until ? ` until ${oneLine(until)}` : ''}${reason ? ` (${oneLine(reason)})` : ''}`;
}

interface AnnotationReader {
  /** The value of the annotation with this key. Undefined if it is absent, or can't be read. */
  read<T>(key: string, parse: (text: string) => T): T | undefined;
  /** Like `read`, but parses a text that was already taken from the annotation `key`. */
  parsed<T>(key: string, text: string | undefined, parse: (text: string) => T): T | undefined;
  /** A sentence for each annotation that could not be read. */
  problems: string[];
}

export function annotationReader(annotations: Annotations): AnnotationReader {
  // `after` and `soak` can't be annotations, because only the config file lists the clusters and can be checked for a
  // cycle.
  const problems = ['after', 'soak']
    .filter((key) => ANNOTATION_PREFIX + key in annotations)
    .map((key) => `Remove the annotation ${ANNOTATION_PREFIX}${key}, and set ${key} in the config file.`);
  const parsed: AnnotationReader['parsed'] = (key, text, parse) => {
    try {
      return text === undefined ? undefined : parse(text.trim());
    } catch (error) {
      problems.push(`Correct the annotation ${ANNOTATION_PREFIX}${key}: ${messageOf(error)}`);
      return undefined;
    }
  };
  return { read: (key, parse) => parsed(key, annotations[ANNOTATION_PREFIX + key], parse), parsed, problems };
}

export function parseTime(text: string): string {
  if (isTime(text)) return text;
  throw new Error(`${quoted(text)} is not an RFC 3339 time such as 2030-01-31T08:00:00Z.`);
}

export function oneOf<T extends string>(values: readonly T[]): (text: string) => T {
  return (text) => {
    const value = values.find((candidate) => candidate === text);
    if (value === undefined) throw new Error(`${quoted(text)} is not one of ${values.join(', ')}.`);
    return value;
  };
}

export function parseApproval(text: string): string {
  if (isDigest(text)) return text;
  throw new Error(`${quoted(text)} is not a whole digest, which is sha256: and 64 hex digits.`);
}

/** The highest version to approve. A leading `v` is dropped, since CSV names and release notes have one. */
export function parseCeiling(text: string): string {
  const version = text.replace(/^v/, '');
  if (parseVersion(version)) return version;
  throw new Error(`${quoted(text)} is not a whole version such as 1.4.2.`);
}

export function parseApprovalNote(text: string): Approval {
  const note = readJson(approval, text);
  if (note) return note;
  throw new Error('The value is not one that the approve command wrote. Remove the annotation, or approve again.');
}

export function parseInterval(text: string): number {
  const interval = parseDuration(text, MINUTE);
  if (interval < MINUTE) throw new Error(`${quoted(text)} is under the shortest interval, 1m.`);
  return interval;
}
