import { NAMESPACES, SERVICE_ACCOUNTS } from '../../adapters/kube/resources.ts';
import type { PollerError } from '../../base/errors.ts';
import { outcome, type PreflightOutcome } from '../../domain/preflight/items.ts';
import { type Account, serviceAccountOf } from '../../domain/preflight/remedies.ts';
import { type Examination, SHIPPED_ACCOUNT } from './examination.ts';

export function unconnected({ message }: PollerError, as: Account | undefined): PreflightOutcome {
  const [, caller, kind] = /User "([^"]+)" cannot impersonate resource "(\w+)"/.exec(message) ?? [];
  if (!as || !caller) return outcome('connection', as?.user ?? 'the cluster', 'unknown', message);
  const whom = kind === 'groups' ? `the groups ${as.groups.join(', ')}` : as.user;
  const why = `${caller} may not impersonate ${whom}, so nothing was checked. Ask for the verb impersonate on ${kind}, or run preflight with that account's own credentials and no --as.`;
  return outcome('connection', as.user, 'unknown', why);
}

/**
 * Reports which account is tested, and whether an impersonated service account exists. The API server impersonates any
 * name, so a mistyped name would otherwise look like an account with no rights.
 */
export async function checkAccount(examination: Examination, impersonated: boolean): Promise<PreflightOutcome> {
  const { account, remedies } = examination;
  if (!account) {
    const message = `Logged in, but the cluster doesn't say as whom, so the remedies are for ${SHIPPED_ACCOUNT}.`;
    return outcome('connection', 'the cluster', 'pass', message);
  }
  const said = (result: PreflightOutcome['result'], message: string, remedy?: string): PreflightOutcome =>
    outcome('connection', account.user, result, message, remedy);
  if (!impersonated) return said('pass', 'Logged in.');
  const own = serviceAccountOf(account.user);
  const exists = own ? await examination.exists({ resource: SERVICE_ACCOUNTS, ...own }) : true;
  if (!own || exists) {
    const registries = 'Registries are asked from this machine, with only the pull secrets that this account may read.';
    return said('pass', `Impersonated. ${registries}`);
  }
  const { namespace, name } = own;
  if (exists === undefined)
    return said(
      'unknown',
      `Could not check whether the service account exists. That takes the right to get serviceaccounts in ${namespace}.`,
    );
  const create = remedies.kubectl(namespace, 'create', 'serviceaccount', name);
  return said(
    'fail',
    `There is no service account ${name} in namespace ${namespace}. Correct --as, install the poller, or create the service account.`,
    (await examination.exists({ resource: NAMESPACES, name: namespace }))
      ? create
      : `${remedies.namespace(namespace)}\n${create}`,
  );
}
