import type { Readable } from 'node:stream';
import axios from 'axios';
import { hasCode } from '../../base/errors.ts';
import { formatDuration } from '../../base/time.ts';
import { USER_AGENT } from '../../base/version.ts';
import { DIRECT, dialer } from '../registry/network.ts';
import { proxyFromEnvironment } from '../registry/proxy.ts';

export const MOST_REPLY_BYTES = 2 ** 20;

export interface CheckRequest {
  url: URL;
  /** The JSON body of a POST. If this is absent, the request is a GET. */
  json?: object;
}

export interface CheckReply {
  status: number;
  /** Undefined if the body is over the limit. */
  body: string | undefined;
}

export class CheckTimeoutError extends Error {}

/**
 * Returns a function that makes the requests of one `verify` check. No HTTP status makes it throw. An error's message
 * is a clause that names the host, and never the whole URL.
 */
export function exchanger(
  ca: string | undefined,
  env: NodeJS.ProcessEnv,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): (request: CheckRequest, authorization: string | undefined) => Promise<CheckReply> {
  const authorities = ca ? [{ scope: null, pem: ca }] : [];
  const dial = dialer({ ...DIRECT, authorities, proxy: proxyFromEnvironment(env) }, timeoutMs);

  return async ({ url, json }, authorization) => {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs).unref();
    try {
      const { status, data } = await axios.request<Readable>({
        method: json ? 'POST' : 'GET',
        url: url.href,
        data: json,
        // Close the connection, because the agents last for only one pass and nothing would reuse it later.
        headers: { 'User-Agent': USER_AGENT, Connection: 'close', Authorization: authorization },
        signal: signal ? AbortSignal.any([deadline.signal, signal]) : deadline.signal,
        maxRedirects: 0,
        responseType: 'stream',
        validateStatus: null,
        ...dial(url),
      });
      return { status, body: await boundedText(data) };
    } catch (error) {
      if (signal?.aborted) throw new Error(`time ran out before ${url.host} answered`);
      if (deadline.signal.aborted)
        throw new CheckTimeoutError(`${url.host} did not answer within ${formatDuration(timeoutMs)}`);
      throw new Error(networkCause(url.host, error as Error));
    } finally {
      clearTimeout(timer);
    }
  };
}

async function boundedText(stream: Readable): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_REPLY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

// The axios error holds the request's URL and headers, so only its code is kept.
function networkCause(host: string, error: Error & { code?: string }): string {
  for (const thrown of [error, error.cause]) {
    if (hasCode(thrown, 'refused-address')) return `${host} is a link-local address, which is never contacted`;
    if (hasCode(thrown, 'invalid-proxy', 'unreachable')) return thrown.message;
  }
  const code = error.code ?? 'no error code';
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code))
    return `the certificate of ${host} is not trusted (${code}), so check the host name, and ca or caFile`;
  return `the request to ${host} failed (${code})`;
}
