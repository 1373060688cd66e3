import * as z from 'zod';
import { hasCode, PollerError } from '../../base/errors.ts';
import type { Account } from '../../domain/preflight/remedies.ts';
import type { KubeApi } from './api.ts';

const GROUP = 'authentication.k8s.io';
/** Kubernetes 1.27 serves SelfSubjectReview only as v1beta1. */
const VERSIONS = ['v1', 'v1beta1'];

const userInfo = z.object({ username: z.string().min(1), groups: z.array(z.string()).nullish() });
const review = z.object({ status: z.object({ userInfo }) });

/** Asks the API server which user we are. Returns null if the server is too old to answer, or forbids the question. */
export async function accountOf(api: KubeApi): Promise<Account | null> {
  for (const version of VERSIONS) {
    const resource = { group: GROUP, version, plural: 'selfsubjectreviews' };
    try {
      const answer = await api.create({ resource }, { apiVersion: `${GROUP}/${version}`, kind: 'SelfSubjectReview' });
      const info = review.safeParse(answer).data?.status.userInfo;
      return info ? { user: info.username, groups: info.groups ?? [] } : null;
    } catch (error) {
      if (!hasCode(error, 'not-found', 'forbidden')) throw error;
      if (error.code === 'forbidden') break;
    }
  }
  return null;
}

/**
 * Returns the name of the user that we are logged in as, or null if the API server won't say. A failed request never
 * stops the command.
 */
export async function callerOf(api: KubeApi): Promise<string | null> {
  try {
    return (await accountOf(api))?.user ?? null;
  } catch (error) {
    if (!(error instanceof PollerError)) throw error;
    return null;
  }
}
