import * as z from 'zod';
import { messageOf, PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import { oneLine } from '../../base/text.ts';
import { CLUSTER_CATALOGS, type KubeAddress, resourceName } from './resources.ts';

const statusBody = z.object({ message: z.string() });

/**
 * Turns the API server's refusal into an error. Each kind of refusal has its own code, because each has its own remedy.
 */
export function apiError(verb: string, address: KubeAddress, status: number, body: Buffer): PollerError {
  const message = readJson(statusBody, body)?.message;
  const said = oneLine(message ?? `HTTP ${status}`);
  const what = `${verb} ${resourceName(address)}${address.namespace ? ` in namespace ${address.namespace}` : ''}`;
  const error = (code: string, text: string, retryable = false): PollerError =>
    new PollerError(code, text, { status, retryable, resource: address.resource.plural });

  if (status === 401)
    return error('unauthorized', 'The cluster refused the credentials. Log in again, or renew the token.');
  // An API that isn't installed answers a list with a bare 404. Any other refusal that has no Status body comes from
  // something between us and the API server, such as a proxy.
  if (message === undefined && status < 500 && status !== 429 && (status !== 404 || address.name)) {
    return error(
      'bad-response',
      `The cluster answered ${said} to ${what}. Check that the kubeconfig's server is the Kubernetes API.`,
    );
  }
  if (status === 404) return error('not-found', `Can't ${what}: ${said}.`);
  if (status === 409) return error('conflict', `Can't ${what}: ${said}.`, true);
  if (status === 410) return error('expired', `Can't ${what}: the list changed too fast. Try again.`, true);
  if (status === 429) return error('rate-limited', `The cluster is too busy to ${what}. Try again later.`, true);
  // A webhook may refuse with any status, 500 included.
  if (/admission webhook .* denied/.test(said)) return error('refused', said);
  if (status >= 500)
    return error('unreachable', `The cluster failed to ${what} (${said}). Check the cluster's health.`, true);
  // A refused impersonation fails every request, so it must not be reported as one missing right.
  if (status === 403 && / cannot impersonate /.test(said))
    return error('unauthorized', `${said}. Grant that permission, or turn impersonation off.`);
  if (status === 403 && /(exceeded|failed) quota/.test(said)) return error('quota', said);
  if (status === 403 && (/ cannot \w+ (resource|path)/.test(said) || verb === 'get' || verb === 'list')) {
    const user = /User "([^"]+)"/.exec(said)?.[1] ?? 'This user';
    // OLM v1's objects are in no namespace, so naming one would not help.
    const namespaced = address.resource.group !== CLUSTER_CATALOGS.group;
    const narrower = verb === 'list' && namespaced && !address.namespace ? ', or name one namespace with -n' : '';
    return error('forbidden', `${user} may not ${what}. Grant that permission${narrower}.`);
  }
  return error('refused', said);
}

// The axios error holds the request's headers, so only its text is kept.
export function unreachableError(server: string, error: unknown, timedOut: boolean): PollerError {
  const code = (error as { code?: string }).code ?? '';
  const why = timedOut ? 'no answer in time' : oneLine(messageOf(error) || code, 200);
  return new PollerError(
    'unreachable',
    `Can't reach the cluster at ${new URL(server).origin} (${why}). Check the network path and the kubeconfig.`,
    { retryable: true },
  );
}
