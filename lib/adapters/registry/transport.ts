import { Readable } from 'node:stream';
import axios from 'axios';
import { messageOf, PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { formatDuration } from '../../base/time.ts';
import { USER_AGENT } from '../../base/version.ts';
import { LIMITS } from './limits.ts';
import { DIRECT, dialer, type Network } from './network.ts';

export interface Request {
  method: 'GET' | 'HEAD' | 'POST';
  url: URL;
  headers?: Record<string, string>;
  body?: string;
  /** The registry that the request is for. Its TLS settings also apply to its token service and to redirects. */
  registry?: string | undefined;
  repository?: string;
  /**
   * Names the rate limit that the request counts against. A `Retry-After` pauses only requests that have the same
   * quota.
   */
  quota?: string;
  /** Called when a fifth of the request's timeout has passed with no answer. */
  onSlow?: () => void;
  /** If true, the body of a 200 response is returned as a stream, with no size limit. */
  streamed?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface Response {
  status: number;
  /** Where the answer came from, after redirects. */
  url: URL;
  headers: Record<string, string | undefined>;
  body: Buffer;
  /** Set in place of `body` if the request was `streamed`. The caller must read or destroy the stream. */
  stream?: Readable;
}

export type Transport = (request: Request) => Promise<Response>;

/** The host gave no answer after a long wait. Other requests to the host would probably wait just as long. */
export class SilenceError extends PollerError {
  declare readonly host: string;

  constructor(host: string, message: string) {
    super('unreachable', message, { host });
  }
}

/**
 * One response broke a limit on size or redirects. A proxy can cause that, so the error says nothing about the image.
 */
export class AnswerLimitError extends PollerError {
  constructor(message: string) {
    super('limit-exceeded', message);
  }
}

const SLOW_FAILURES = new Set(['EHOSTUNREACH', 'ETIMEDOUT', 'EAI_AGAIN']);
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/**
 * Returns a function that makes one HTTP request, with limits on time, size and redirects. No HTTP status makes it
 * throw.
 */
export function createTransport(
  timeoutMs: number = LIMITS.requestMs,
  network: Network = DIRECT,
  idleMs: number = LIMITS.idleMs,
): Transport {
  const dial = dialer(network, timeoutMs);
  const http = axios.create({
    maxRedirects: 0,
    responseType: 'stream',
    validateStatus: null,
    headers: { 'User-Agent': USER_AGENT, 'Accept-Encoding': 'identity' },
  });

  return async (request) => {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs).unref();
    const slow = request.onSlow && setTimeout(request.onSlow, timeoutMs / 5).unref();
    const timeout = deadline.signal;
    const signal = request.signal ? AbortSignal.any([timeout, request.signal]) : timeout;
    let { url } = request;
    let headers = request.headers ?? {};
    let digest: string | undefined;
    try {
      for (let hop = 0; hop <= LIMITS.redirects; hop++) {
        const { method, body: data } = request;
        const dialing = dial(url, request.registry);
        const answer = await http.request<Readable>({ method, url: url.href, headers, data, signal, ...dialing });
        const received = Object.fromEntries(Object.entries(answer.headers).map(([key, value]) => [key, `${value}`]));
        if (request.streamed && answer.status === 200) {
          const stream = whileFlowing(answer.data, url, idleMs, request.signal);
          return { status: 200, url, headers: received, body: Buffer.alloc(0), stream };
        }
        const body = await readBounded(answer.data, url);
        // Storage behind a redirect doesn't repeat the registry's digest header.
        digest ??= received['docker-content-digest'];
        if (!REDIRECTS.has(answer.status) || !received.location || method === 'POST') {
          return { status: answer.status, url, headers: { ...received, 'docker-content-digest': digest }, body };
        }
        const next = redirectTarget(url, received.location);
        if (next.origin !== url.origin) {
          const { Authorization: _, ...rest } = headers;
          headers = rest;
        }
        url = next;
      }
    } catch (error) {
      const known = [error, (error as Error).cause].find((thrown) => thrown instanceof PollerError);
      if (known) throw known;
      if (request.signal?.aborted)
        throw new PollerError('out-of-time', `Time ran out before ${url.host} answered. The next pass asks again.`);
      throw networkError(url, error, timeout.aborted ? timeoutMs : null);
    } finally {
      clearTimeout(timer);
      clearTimeout(slow);
    }
    throw new AnswerLimitError(
      `${request.url.host} redirected more than ${LIMITS.redirects} times. Check the registry's proxy settings.`,
    );
  };
}

function redirectTarget(from: URL, location: string): URL {
  const to = URL.canParse(location, from.href) ? new URL(location, from) : null;
  if (to?.protocol === 'https:' || (to?.protocol === 'http:' && from.protocol === 'http:')) return to;
  throw new PollerError('bad-response', `${from.host} redirected to an address that is not HTTPS. Check the registry.`);
}

/**
 * Wraps a layer's stream with an idle timeout and a total timeout. Only time spent waiting for the server counts as
 * idle, so a slow reader doesn't cause an idle timeout.
 */
function whileFlowing(source: Readable, url: URL, idleMs: number, signal: AbortSignal | undefined): Readable {
  const chunks = source[Symbol.asyncIterator]();
  let timer: NodeJS.Timeout | undefined;
  const broken = (): PollerError =>
    signal?.aborted
      ? new PollerError('out-of-time', `Time ran out while ${url.host} was sending a layer. The next pass asks again.`)
      : new PollerError(
          'bad-layer',
          `${url.host} broke off in the middle of a layer. Try again, and check any proxy in front of the registry.`,
          { retryable: true },
        );
  // Ignore the error event here, because the iterator reports the same error at the next read.
  source.on('error', () => {});
  const tooSlow = setTimeout(() => {
    const message = `${url.host} took over ${formatDuration(LIMITS.readMs)} to send a layer. Check the registry and the network path to it.`;
    layer.destroy(new PollerError('unreachable', message));
  }, LIMITS.readMs).unref();
  const layer = new Readable({
    read() {
      timer = setTimeout(() => {
        const message = `${url.host} sent nothing for ${formatDuration(idleMs)} in the middle of a layer. Check the registry and the network path to it.`;
        this.destroy(new PollerError('unreachable', message));
      }, idleMs);
      chunks.next().then(
        ({ done, value }) => {
          clearTimeout(timer);
          this.push(done ? null : value);
        },
        () => this.destroy(broken()),
      );
    },
    destroy(error, done) {
      clearTimeout(timer);
      clearTimeout(tooSlow);
      source.destroy();
      done(error);
    },
  });
  return layer;
}

async function readBounded(stream: Readable, url: URL): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.manifestBytes) {
      throw new AnswerLimitError(
        `${url.host} sent over ${LIMITS.manifestBytes / 2 ** 20} MiB for a manifest or token. Check that the host is a registry.`,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

// The axios error holds the request's headers, so only its text is kept.
function networkError(url: URL, error: unknown, timedOutAfter: number | null): PollerError {
  const code = (error as { code?: string }).code ?? '';
  const text = oneLine(messageOf(error) || code, 200);
  if (timedOutAfter !== null) {
    const message = `${url.host} did not answer within ${formatDuration(timedOutAfter)}. Check the registry and the network path to it.`;
    return new SilenceError(url.host, message);
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    const message = `The certificate of ${url.host} is not trusted (${text}). Add the host's CA to the config file's registries, or to NODE_EXTRA_CA_CERTS.`;
    return new PollerError('untrusted-certificate', message, { host: url.host });
  }
  if (code === 'EPROTO' || code.startsWith('ERR_SSL')) {
    return new PollerError(
      'no-tls',
      `${url.host} does not speak TLS on that port. Check the image's host and port, or set plainHttp for that host in the config file.`,
      { host: url.host },
    );
  }
  const message = `Can't reach ${url.host} (${text}). Check the image's host and the network path to it.`;
  if (SLOW_FAILURES.has(code)) return new SilenceError(url.host, message);
  return new PollerError('unreachable', message, { retryable: code === 'ECONNRESET' || code === 'EPIPE' });
}
