import type { IncomingMessage } from 'node:http';
import type { Handler } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Hint } from '../../domain/image/hint.ts';
import { type Admitted, admitHook, type HookResult, hookRefusal, SENDERS, TOO_LARGE } from '../webhooks/receive.ts';
import { Bodies } from './bodies.ts';
import { favour } from './connections.ts';
import type { Env } from './routes.ts';

export interface HookRouteOptions {
  settings: Parameters<typeof admitHook>[2];
  push(hints: Hint[], trigger: string): void;
  /** `sender` is a known sender's name or `unknown`, so it is safe as a metric's label. */
  answered(sender: string, status: number): void;
}

const UNREAD = {
  'too-large': TOO_LARGE,
  'crowded-out': hookRefusal(
    503,
    'The daemon is receiving too many request bodies at once, so it dropped this request. Send the hook again.',
  ),
  'cut-off': null,
};

export function hookRoute({ settings, push, answered }: HookRouteOptions): Handler<Env, '/hooks/:sender'> {
  const senders = new Set<string>(SENDERS);
  // Senders that have shown the secret get their own memory budget, so that anonymous requests can't crowd them out.
  const [ofProven, ofUnproven] = [new Bodies(), new Bodies()];
  async function read({ proven, receive }: Admitted, incoming: IncomingMessage): Promise<HookResult | null> {
    if (proven) favour(incoming.socket);
    const body = await (proven ? ofProven : ofUnproven).read(incoming);
    return typeof body === 'string' ? UNREAD[body] : receive(body);
  }

  return async (c) => {
    const { incoming } = c.env;
    const sender = c.req.param('sender');
    const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, `${value}`]));
    const query = new URL(c.req.url).searchParams;
    const admitted = await admitHook({ sender, headers, query }, Number(headers['content-length'] ?? 0), settings);
    const answer = 'status' in admitted ? admitted : await read(admitted, incoming);
    if (!answer) return c.body(null, 400);
    if (answer.hints.length > 0) push(answer.hints, `webhook:${sender}`);
    answered(senders.has(sender) ? sender : 'unknown', answer.status);
    return c.json(answer.body, answer.status as ContentfulStatusCode);
  };
}
