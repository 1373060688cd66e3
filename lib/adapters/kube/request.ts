import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import axios from 'axios';
import { type Clock, retryDelay } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import { USER_AGENT } from '../../base/version.ts';
import { apiError, unreachableError } from './api-error.ts';
import type { Connection } from './connection.ts';
import { apiPathOf, type KubeAddress } from './resources.ts';

const METHODS = { get: 'GET', list: 'GET', create: 'POST', update: 'PUT', patch: 'PATCH', delete: 'DELETE' } as const;
const RETRIES = 3;
const LONGEST_RETRY_WAIT = 5 * SECOND;
/** A list that has no pages restarts its timeout each time this many bytes arrive, which is about one page. */
const BYTES_A_TIMEOUT = 4 * 1024 * 1024;
/**
 * Responses are decompressed in chunks of this size. axios would use 16 KiB chunks, each of which has to wait for a
 * turn of a busy event loop.
 */
const GUNZIP_CHUNK = 4 * 1024 * 1024;

/** These two addresses are plain URL paths, and not Kubernetes resources. */
export const METRICS: KubeAddress = { resource: { group: '', version: '', plural: '/metrics' } };
export const SERVER_VERSION: KubeAddress = { resource: { group: '', version: '', plural: '/version' } };

export interface ApiOptions {
  timeoutMs?: number | undefined;
  /** Ends every request, for a host that is about to be stopped. */
  signal?: AbortSignal | undefined;
}

export interface Call {
  verb: keyof typeof METHODS;
  address: KubeAddress;
  query?: Record<string, string | undefined>;
  body?: unknown;
  accept?: string | undefined;
  /** Receives the body of a successful response as a stream. If this is set, `send` returns an empty buffer. */
  consume?: (body: AsyncIterable<Buffer>) => Promise<void>;
}

/** Sends one request. After a 401 it logs in again, once. Temporary failures are retried. */
export async function send(call: Call, connection: Connection, clock: Clock, options: ApiOptions): Promise<Buffer> {
  const reading = METHODS[call.verb] === 'GET';
  let renewed = false;
  for (let retry = 0; ; retry++) {
    const login = await connection.login(options.signal);
    const { server, agent, headers } = login;
    // The timeout starts after the login, because a login may wait for a person.
    const expiry = new AbortController();
    const timeout = expiry.signal;
    const timer = setTimeout(() => expiry.abort(), options.timeoutMs ?? 15 * SECOND).unref();
    const answer = await axios
      .request<Buffer | Readable>({
        method: METHODS[call.verb],
        url:
          server +
          ([METRICS, SERVER_VERSION].includes(call.address) ? call.address.resource.plural : apiPathOf(call.address)),
        params: call.query,
        data: call.body === undefined ? undefined : JSON.stringify(call.body),
        headers: {
          'Accept-Encoding': 'gzip',
          ...headers,
          Accept: call.accept ?? 'application/json',
          'Content-Type': call.verb === 'patch' ? 'application/merge-patch+json' : 'application/json',
          'User-Agent': USER_AGENT,
        },
        httpAgent: agent,
        httpsAgent: agent,
        proxy: false,
        maxRedirects: 0,
        responseType: call.consume ? 'stream' : 'arraybuffer',
        decompress: call.consume !== undefined,
        validateStatus: null,
        signal: options.signal ? AbortSignal.any([timeout, options.signal]) : timeout,
      })
      .then(async ({ status, headers, data }) => {
        if (!(data instanceof Readable) && headers['content-encoding'] === 'gzip')
          return { status, headers, data: await promisify(gunzip)(data, { chunkSize: GUNZIP_CHUNK }) };
        if (status >= 300 || !call.consume)
          return { status, headers, data: data instanceof Readable ? await buffer(data) : data };
        await call.consume(extending(timer, data instanceof Readable ? data : [data]));
        return { status, headers, data: Buffer.alloc(0) };
      })
      .finally(() => clearTimeout(timer))
      .catch((error: { code?: string }) => {
        if (error instanceof PollerError) throw error;
        // A reset usually means that the server closed an idle connection. Only reads are retried, because a write may
        // have been applied.
        if (reading && error.code === 'ECONNRESET' && retry < RETRIES) return null;
        if (error.code === 'ECONNREFUSED') connection.noteOutage();
        throw unreachableError(server, error, timeout.aborted || options.signal?.aborted === true);
      });
    if (!answer) continue;
    if (answer.status < 300) return answer.data;
    if (answer.status === 401 && !renewed) {
      renewed = true;
      connection.refused(login);
      continue;
    }
    const delay = retryDelay(retry, answer.headers['retry-after'], clock.now());
    // A server that has just started refuses everyone until it has loaded its roles.
    const starting = answer.status === 403 && clock.now() < connection.watchersBackAt;
    const passing = answer.status === 429 || starting || (reading && answer.status >= 500);
    if (!passing || retry >= RETRIES + Number(starting) * 2 || delay > LONGEST_RETRY_WAIT) {
      throw apiError(call.verb, call.address, answer.status, answer.data);
    }
    await clock.sleep(delay);
  }
}

async function* extending(timer: NodeJS.Timeout, body: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes >= BYTES_A_TIMEOUT) timer.refresh();
    bytes %= BYTES_A_TIMEOUT;
    yield chunk;
  }
}
