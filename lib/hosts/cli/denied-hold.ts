import type { KubeApi } from '../../adapters/kube/api.ts';
import { callerOf } from '../../adapters/kube/caller.ts';
import { hasCode, PollerError } from '../../base/errors.ts';

/**
 * Returns an error handler for the patch that sets or lifts a hold. The usual advice is to grant the missing right, which
 * would widen the poller's own role if the command was run in the poller's pod.
 */
export function deniedHold(api: KubeApi, object: string): (error: unknown) => Promise<never> {
  return async (error) => {
    if (!hasCode(error, 'forbidden')) throw error;
    const caller = (await callerOf(api)) ?? 'this account';
    throw new PollerError(
      'forbidden',
      `The hold was not changed, because ${caller} may not patch ${object}. Run the command with a person's account that has that right. The poller's own account doesn't need the right in order to obey a hold.`,
    );
  };
}
