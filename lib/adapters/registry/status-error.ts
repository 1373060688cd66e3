import * as z from 'zod';
import { PollerError } from '../../base/errors.ts';
import { readJson } from '../../base/json.ts';
import type { Response } from './transport.ts';

const errorBody = z.object({ errors: z.array(z.object({ code: z.string().regex(/^[A-Z_]{1,40}$/) })) });

/**
 * Turns a registry's refusal into an error. Only the OCI error code is quoted, because a server's free text might echo
 * our credentials.
 */
export function statusError(response: Response, subject: string): PollerError {
  const { status, url } = response;
  const code = readJson(errorBody, response.body)?.errors[0]?.code;
  const answered = `${url.host} answered ${status}${code ? ` ${code}` : ''} for ${subject}`;
  if (status === 401 || status === 403) return new PollerError('unauthorized', answered, { status });
  if (status === 404) {
    return new PollerError('not-found', `${answered}. Check the image's name, or push the image.`, { status });
  }
  if (status === 407) {
    return new PollerError(
      'unreachable',
      `The proxy wants a login for ${url.host}. Put the user and password in the proxy's URL.`,
      { status },
    );
  }
  if (status === 429) {
    const message = `${answered}. The registry is limiting requests. Lengthen the interval, or add a pull secret.`;
    return new PollerError('rate-limited', message, { status, retryable: true });
  }
  if (status >= 500) {
    const message = `${answered}. The next check tries again. If this continues, look at the registry.`;
    return new PollerError('unreachable', message, { status, retryable: true });
  }
  return new PollerError('bad-response', `${answered}. Check that the host is an OCI registry.`, { status });
}
