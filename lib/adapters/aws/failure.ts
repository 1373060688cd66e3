import { messageOf, PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';

const REFUSED = /^(AccessDenied|Unauthorized|UnrecognizedClient|InvalidClientTokenId|ExpiredToken|InvalidSignature)/;

/**
 * Turns an error of the AWS SDK into a `PollerError`. `doing` completes the sentence "Can't …", and `right` is the IAM
 * action that the call needs.
 */
export function awsFailure(error: unknown, doing: string, right: string): PollerError {
  if (error instanceof PollerError) return error;
  const name = error instanceof Error ? error.name : '';
  const cause = `Can't ${doing} (${oneLine(messageOf(error), 300).replace(/\.$/, '') || name})`;
  if (name === 'CredentialsProviderError') {
    return new PollerError(
      'unauthorized',
      `Can't ${doing}, because there are no AWS credentials. Set AWS_PROFILE, or run under a role that may ${right}.`,
    );
  }
  if (REFUSED.test(name)) return new PollerError('unauthorized', `${cause}. Check the right to ${right}.`);
  if (name.endsWith('NotFoundException')) return new PollerError('not-found', `${cause}. Check the name and region.`);
  if (/Throttl|TooManyRequests/.test(name)) {
    return new PollerError('rate-limited', `${cause}. The next check tries again.`, { retryable: true });
  }
  return new PollerError('unreachable', `${cause}. If this continues, check the network path to AWS.`, {
    retryable: true,
  });
}
