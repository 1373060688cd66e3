import * as z from 'zod';
import { NAMESPACES } from '../../adapters/kube/resources.ts';
import { hasCode } from '../../base/errors.ts';
import { firstFew } from '../../base/lists.ts';
import { oneLine, quoted } from '../../base/text.ts';
import type { Fleet } from '../../reconcile/fleet.ts';
import type { Terminal } from './terminal.ts';

/**
 * Warns if the namespace doesn't exist or can't be looked up, and returns whether it warned. Commands call this after
 * an empty result, because the API server answers a list in a mistyped namespace with no error.
 */
export async function warnOfMissingNamespace(
  fleet: Fleet,
  namespace: string | undefined,
  terminal: Terminal,
): Promise<boolean> {
  if (!namespace) return false;
  const clusters = fleet.config.clusters.map(({ name }) => name);
  const answers = await Promise.allSettled(
    clusters.map((one) => fleet.api(one).get({ resource: NAMESPACES, name: namespace }, z.object({}))),
  );
  const lacking = clusters.filter((_, at) => answers[at]?.status === 'fulfilled' && answers[at].value === null);
  const warn = (text: string): void => terminal.err(`warning: ${oneLine(text, 2000)}\n`);
  if (lacking.length > 0) {
    const on = clusters.length > 1 ? ` on ${firstFew(lacking)}` : '';
    warn(
      `There is no namespace ${quoted(namespace)}${on}. Correct the name, or leave it out to look in all namespaces.`,
    );
  } else if (answers.every((one) => one.status === 'rejected' && hasCode(one.reason, 'forbidden'))) {
    warn(`This account may not get namespaces, so the command can't tell whether ${quoted(namespace)} exists.`);
  } else return false;
  return true;
}
