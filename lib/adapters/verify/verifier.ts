import pLimit from 'p-limit';
import { messageOf } from '../../base/errors.ts';
import { globMatches, oneLine } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import { type VerifyAnswer, worstAnswer } from '../../domain/evidence/verify-answer.ts';
import { fillQuery, type VerifySubject } from '../../domain/evidence/verify-query.ts';
import type { ClusterConfig } from '../config/schema.ts';
import type { VerifyCheck } from '../config/verify.ts';
import { type CheckLogin, loginFor } from './credentials.ts';
import { type CheckRequest, CheckTimeoutError, exchanger } from './exchange.ts';
import { type CheckOutcome, judgeQueryReply, judgeUrlReply } from './replies.ts';

const ANSWER_WITHIN = 10 * SECOND;
const REQUESTS_AT_ONCE = 4;
/** Without this limit, a silent server would cost a pass one timeout for every operator. */
const MOST_TIMEOUTS_IN_A_ROW = 8;
const LONGEST_CAUSE = 300;

export type Verifier = {
  /** Returns the names of the `verify` checks that apply to a package. */
  namesFor(packageName: string): string[];
  /** Runs those `verify` checks, and never throws. A package passes if no `verify` check applies to it. */
  ask(subject: VerifySubject): Promise<VerifyAnswer>;
};

/** Make a new verifier for each pass: it reads each token once, and stops asking a server that stays silent. */
export function verifierFor(
  checks: ClusterConfig['verify'],
  env: NodeJS.ProcessEnv,
  signal: AbortSignal | undefined,
  timeoutMs: number = ANSWER_WITHIN,
): Verifier {
  const askers = checks.map((check) => ({ ...check, ask: askerFor(check, env, signal, timeoutMs) }));
  const applying = (name: string): typeof askers =>
    askers.filter(({ packages = ['*'] }) => packages.some((glob) => globMatches(glob, name)));
  return {
    namesFor: (packageName) => applying(packageName).map(({ name }) => name),
    ask: async (subject) => worstAnswer(await Promise.all(applying(subject.package).map(({ ask }) => ask(subject)))),
  };
}

function askerFor(
  check: VerifyCheck,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal | undefined,
  timeoutMs: number,
): Verifier['ask'] {
  const limit = pLimit(REQUESTS_AT_ONCE);
  const exchange = exchanger(check.ca, env, timeoutMs, signal);
  const judge = check.query ? judgeQueryReply : judgeUrlReply;
  let login: Promise<CheckLogin> | undefined;
  let timeouts = 0;

  const attempt = async (subject: VerifySubject): Promise<CheckOutcome> => {
    if (signal?.aborted) return { kind: 'unknown', cause: 'time ran out before the verify check was run' };
    login ??= loginFor(check, env);
    const { url, authorization, redact } = await login;
    if (timeouts >= MOST_TIMEOUTS_IN_A_ROW)
      return { kind: 'unknown', cause: `${url.host} left ${MOST_TIMEOUTS_IN_A_ROW} requests in a row unanswered` };
    const outcome = judge(await exchange(requestFor(check, url, subject), authorization), url.host);
    timeouts = 0;
    return outcome.kind === 'pass' ? outcome : { ...outcome, cause: redact(outcome.cause) };
  };

  return (subject) =>
    limit(async (): Promise<VerifyAnswer> => {
      const outcome = await attempt(subject).catch((error: unknown): CheckOutcome => {
        if (error instanceof CheckTimeoutError) timeouts++;
        return { kind: 'unknown', cause: messageOf(error) };
      });
      if (outcome.kind === 'pass') return outcome;
      return { kind: outcome.kind, check: check.name, cause: oneLine(outcome.cause, LONGEST_CAUSE).replace(/\.$/, '') };
    });
}

function requestFor({ query }: VerifyCheck, base: URL, subject: VerifySubject): CheckRequest {
  const { cluster, namespace, version } = subject;
  if (!query) return { url: base, json: { cluster, namespace, package: subject.package, version } };
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/api/v1/query`;
  url.searchParams.set('query', fillQuery(query, subject));
  return { url };
}
