import pLimit, { type LimitFunction } from 'p-limit';
import { PollerError } from '../errors.ts';
import type { Clock } from '../time/clock.ts';
import { retryDelay } from '../time/retry-after.ts';
import { LIMITS } from './limits.ts';
import type { Transport } from './transport.ts';

const PASSING = new Set([429, 500, 502, 503, 504]);

/** Retries passing faults, and keeps the load on any one host low. */
export function withRetries(transport: Transport, clock: Clock): Transport {
  const hosts = new Map<string, LimitFunction>();
  return async (request) => {
    const limit = hosts.get(request.url.host) ?? pLimit(LIMITS.requestsPerHost);
    hosts.set(request.url.host, limit);
    for (let retry = 0; ; retry++) {
      const last = retry === LIMITS.retries;
      try {
        const response = await limit(transport, request);
        if (last || !PASSING.has(response.status)) return response;
        const delay = retryDelay(retry, response.headers['retry-after'], clock.now());
        if (delay > LIMITS.retryWaitMs) return response;
        await clock.sleep(delay);
      } catch (error) {
        if (last || !(error instanceof PollerError && error.retryable)) throw error;
        await clock.sleep(retryDelay(retry, undefined, clock.now()));
      }
    }
  };
}
