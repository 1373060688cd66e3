import * as z from 'zod';
import { readSecret } from '../../adapters/aws/secrets.ts';
import type { Clock } from '../../base/clock.ts';
import { MINUTE, SECOND } from '../../base/time.ts';
import { type HookResult, receiveHook } from '../webhooks/receive.ts';
import type { HookRequest } from '../webhooks/sender.ts';
import { producer, pushMessages, warn } from './enqueue.ts';
import type { Host, Invocation } from './host.ts';

/** The request that API Gateway passes to the function, in payload format 2.0. */
const gatewayEvent = z.object({
  pathParameters: z.object({ sender: z.string() }),
  rawQueryString: z.string().default(''),
  headers: z.record(z.string(), z.string()).default({}),
  body: z.string().nullish(),
  isBase64Encoded: z.boolean().default(false),
});

interface GatewayResponse {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
}

/** Answers once the jobs are on the queue, and never waits for a cluster. */
export function webhookHandler(host: Host): (event: unknown, invocation: Invocation) => Promise<GatewayResponse> {
  const { config, clock } = host;
  const enqueue = producer(host);
  const secretOf = webhookSecret(host.env, clock);

  async function receive(request: HookRequest): Promise<HookResult> {
    const { google } = config.webhooks;
    const secret = await secretOf(false);
    const result = await receiveHook(request, { secret, google });
    const newer = result.status === 401 ? await secretOf(true) : secret;
    return newer === secret ? result : receiveHook(request, { secret: newer, google });
  }

  return async (event, invocation) => {
    const { data } = gatewayEvent.safeParse(event);
    if (!data) return answer(400, { error: 'This is not a request from the HTTP API. Post to /hooks/<sender>.' });
    const { sender } = data.pathParameters;
    const body = Buffer.from(data.body ?? '', data.isBase64Encoded ? 'base64' : 'utf8');
    const request = { sender, headers: data.headers, query: new URLSearchParams(data.rawQueryString), body };
    const result = await receive(request).catch((error: unknown) => warn(host, invocation, ['*'], error));
    if (!result) return answer(503, { error: "The request could not be checked. See the function's log, then retry." });
    try {
      await enqueue(pushMessages(config.clusters, result.hints, `webhook:${sender}`, clock.now()), invocation);
    } catch {
      return answer(503, { error: "The event could not be queued. See the function's log, then retry." });
    }
    return answer(result.status, result.body);
  };
}

function answer(statusCode: number, body: HookResult['body']): GatewayResponse {
  return { statusCode, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
}

const LIFETIME = 5 * MINUTE;
/**
 * The shortest time between two reads of the secret. Anyone can cause a read by sending a wrong secret, and AWS bills
 * each read.
 */
const SHORTEST_GAP = 10 * SECOND;

/**
 * Returns a function that gives the webhook secret, if one is set. Pass `refused` when a sender's secret didn't match,
 * so that a secret which was just rotated is read again.
 */
function webhookSecret(env: NodeJS.ProcessEnv, clock: Clock): (refused: boolean) => Promise<string | undefined> {
  const { CATALOG_POLLER_WEBHOOK_SECRET: plain, CATALOG_POLLER_WEBHOOK_SECRET_ID: id } = env;
  if (plain || !id) return async () => plain;
  let last: { value: Promise<string>; at: number; failed: boolean } | undefined;
  return (refused) => {
    if (last && clock.now() - last.at < (refused || last.failed ? SHORTEST_GAP : LIFETIME)) return last.value;
    const read = { value: readSecret(id), at: clock.now(), failed: false };
    read.value.catch(() => {
      read.failed = true;
    });
    last = read;
    return read.value;
  };
}
