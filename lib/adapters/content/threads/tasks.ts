// The entry point of a worker thread. scripts/bundle.mjs bundles it separately, beside each bundle that includes the
// pool.
import { asPollerError } from '../../../base/errors.ts';
import { readManifests } from '../bundle/manifests.ts';
import { readBatch } from '../catalog/batch.ts';
import { faultOfJson } from '../catalog/json.ts';

const tasks = {
  readBatch,
  faultOfJson,
  readManifests,
  notIgnored: async (input: { paths: string[]; files: [string, Uint8Array][] }) =>
    (await import('../catalog/ignore-patterns.ts')).notIgnored(input),
  readDatabase: async ({ copy, name }: { copy: string; name: string }) =>
    (await import('../catalog/sqlite.ts')).readDatabase(copy, name),
};

export type Tasks = typeof tasks;

/** Errors are returned as data, because a thrown error would lose its class and its code between threads. */
export type TaskOutcome<T> = { value: T } | { code: string; message: string };

export default async function run({ name, input }: { name: keyof Tasks; input: never }): Promise<TaskOutcome<unknown>> {
  try {
    return { value: await tasks[name](input) };
  } catch (error) {
    const { code, message } = asPollerError(error);
    return { code, message };
  }
}
