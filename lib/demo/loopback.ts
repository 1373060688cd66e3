import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface RawRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  /** Anything but a string or bytes is sent as JSON. */
  body?: unknown;
}

/**
 * An answer replaces the real one. `hang` and `reset` apply nothing. `cut-body` and `lose-answer` apply the request,
 * then drop the connection halfway through the answer or before it.
 */
export type Fault = Answer | 'hang' | 'reset' | 'cut-body' | 'lose-answer';

/** Runs before each request is handled. It may wait, which lets a test order a race. */
export type Intercept<Request> = (request: Request) => Fault | undefined | Promise<Fault | undefined>;

export interface Exchange {
  fault: Fault | undefined | Promise<Fault | undefined>;
  /** The request's log entry. The entry gets the status, which stays 0 if nothing was applied or answered. */
  entry: { status: number };
  apply(): Answer;
}

export interface LoopbackServer {
  url: string;
  host: string;
  stop(): Promise<void>;
}

export async function listenOnLoopback(begin: (request: RawRequest) => Exchange): Promise<LoopbackServer> {
  const server = createServer({ keepAliveTimeout: 0 }, async (incoming, response) => {
    try {
      const { method = 'GET', headers } = incoming;
      const url = new URL(`http://${host}${incoming.url}`);
      // `buffer` of node:stream/consumers would make a Blob, which is slow for many small requests.
      const chunks: Buffer[] = [];
      for await (const chunk of incoming) chunks.push(chunk);
      await finish(begin({ method, url, headers, body: Buffer.concat(chunks) }), response);
    } catch (error) {
      send(response, { status: 500, body: String(error) });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stop = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return { url: `http://${host}`, host, stop };
}

async function finish(exchange: Exchange, response: ServerResponse): Promise<void> {
  const fault = await exchange.fault;
  if (fault === 'hang') return;
  if (fault === 'reset') return void response.destroy();
  const answer = typeof fault === 'object' ? fault : exchange.apply();
  exchange.entry.status = answer.status;
  if (fault === 'lose-answer') response.destroy();
  else send(response, answer, fault === 'cut-body');
}

function send(response: ServerResponse, { status, headers, body = '' }: Answer, cut = false): void {
  const raw = typeof body === 'string' || body instanceof Uint8Array;
  const bytes = Buffer.from(raw ? body : JSON.stringify(body));
  response.setHeader('content-type', raw ? 'text/plain; charset=utf-8' : 'application/json');
  response.setHeader('content-length', bytes.length);
  response.writeHead(status, headers);
  if (cut) response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  else response.end(bytes);
}
