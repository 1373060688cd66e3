import type { AnyObject } from './objects.ts';

/** The fields that say when something happened. A deletionTimestamp is a deadline, and may lie ahead. */
const PAST = new Set([
  'at',
  'completionTime',
  'creationTimestamp',
  'finishedAt',
  'lastConnect',
  'lastProbeTime',
  'lastTransitionTime',
  'lastUnpacked',
  'lastUpdated',
  'lastUpdateTime',
  'latestImageRegistryPoll',
  'startedAt',
  'startTime',
  'time',
]);

function latestBelow(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  let latest = 0;
  for (const [key, inner] of Object.entries(value)) {
    const time = typeof inner === 'string' && PAST.has(key) ? Date.parse(inner) || 0 : latestBelow(inner);
    latest = Math.max(latest, time);
  }
  return latest;
}

/**
 * The latest past time that the objects mention. Saved files don't say when they were saved, but it was no earlier than
 * this. Specs are left out, because a user can write any time there.
 */
export function latestTimeIn(objects: AnyObject[]): number {
  return objects.reduce((latest, object) => {
    const { creationTimestamp, managedFields } = object.metadata;
    const own = object.kind === 'Event' ? { at: object.at } : object.status;
    return Math.max(latest, latestBelow({ creationTimestamp, managedFields, own }));
  }, 0);
}
