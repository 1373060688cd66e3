import * as z from 'zod';
import { readJson } from '../../base/json.ts';
import { firstFew } from '../../base/lists.ts';
import { type CheckReply, MOST_REPLY_BYTES } from './exchange.ts';

export type CheckOutcome = { kind: 'pass' } | { kind: 'failed' | 'unknown'; cause: string };

const unknown = (cause: string): CheckOutcome => ({ kind: 'unknown', cause });

// https://prometheus.io/docs/prometheus/latest/querying/api/#format-overview
const refusal = z.object({ status: z.literal('error'), error: z.string() });
const success = z.object({
  status: z.literal('success'),
  data: z.object({ resultType: z.enum(['vector', 'matrix', 'scalar', 'string']), result: z.array(z.unknown()) }),
  warnings: z.array(z.string()).nullish(),
  /** VictoriaMetrics marks an incomplete answer with this field, where Prometheus sends a warning. */
  isPartial: z.boolean().optional(),
});
const series = z.object({ metric: z.record(z.string(), z.string()) });

export function judgeQueryReply({ status, body }: CheckReply, host: string): CheckOutcome {
  const refused = readJson(refusal, body ?? '');
  if (refused) return unknown(`${host} could not run the query: ${refused.error}`);
  if (status !== 200) return unexpectedStatus(status, host);
  if (body === undefined)
    return unknown(`${host} sent over ${MOST_REPLY_BYTES / 2 ** 20} MiB, so the query must return fewer series`);
  const answer = readJson(success, body);
  if (!answer) return unknown(`the answer of ${host} is not a Prometheus query result`);
  const { resultType, result } = answer.data;
  // A warning may mean that data is missing. Then even a returned series proves nothing, because absent() would return
  // one.
  if (answer.warnings?.length) return unknown(`${host} answered with a warning: ${answer.warnings[0]}`);
  if (answer.isPartial) return unknown(`${host} gave a partial answer`);
  if (resultType === 'scalar' || resultType === 'string')
    return unknown(`the query returns a ${resultType}, but it must return series, and only when something is wrong`);
  if (result.length === 0) return { kind: 'pass' };
  const count = result.length === 1 ? '' : `${result.length} series, such as `;
  return { kind: 'failed', cause: `the query returned ${count}${seriesName(result[0])}` };
}

function seriesName(first: unknown): string {
  const { __name__: name = '', ...labels } = series.safeParse(first).data?.metric ?? {};
  const pairs = Object.entries(labels).map(([label, value]) => `${label}="${value}"`);
  return name || pairs.length > 0 ? `${name}{${firstFew(pairs, 8)}}` : 'a series with no labels';
}

export function judgeUrlReply({ status, body }: CheckReply, host: string): CheckOutcome {
  if (status === 200) return { kind: 'pass' };
  if (status !== 422) return unexpectedStatus(status, host);
  if (body === undefined) return { kind: 'failed', cause: `${host} answered 422, with a reason too long to read` };
  return { kind: 'failed', cause: body.trim() || `${host} answered 422 and gave no reason` };
}

function unexpectedStatus(status: number, host: string): CheckOutcome {
  if (status >= 300 && status < 400) return unknown(`${host} answered ${status}, and redirects are not followed`);
  if (status === 401 || status === 403) return unknown(`${host} answered ${status}, so check the token and its rights`);
  return unknown(`${host} answered ${status}`);
}
