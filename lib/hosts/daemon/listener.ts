import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { messageOf, PollerError } from '../../base/errors.ts';
import { SECOND } from '../../base/time.ts';
import { serveBounded } from './connections.ts';
import type { App } from './routes.ts';

export interface Address {
  host: string;
  port: number;
}

export interface Listener extends Address {
  url: string;
  close(): Promise<void>;
}

const LIMITS = {
  headersTimeout: 10 * SECOND,
  requestTimeout: 20 * SECOND,
  connectionsCheckingInterval: 5 * SECOND,
  // This is longer than a load balancer's usual 60 s. Otherwise the load balancer could send a hook on a connection
  // that the daemon is closing.
  keepAliveTimeout: 65 * SECOND,
};

/**
 * Opens one port. `appFor` gets whether the bound address is loopback. If the port can't be opened, the error tells the
 * user to change `flags`.
 */
export async function listen(
  { host, port }: Address,
  flags: string,
  appFor: (loopback: boolean) => App,
): Promise<Listener> {
  const server = createServer(LIMITS);
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new PollerError('usage', `Can't listen on ${host} port ${port} (${messageOf(error)}). Change ${flags}.`);
  }
  const bound = server.address() as AddressInfo;
  const app = appFor(/^(::1$|(::ffff:)?127\.)/.test(bound.address));
  // Hono's clean-up resets the connection. A client that is still sending its body could then miss the 413 answer.
  serveBounded(server, getRequestListener(app.fetch, { autoCleanupIncoming: false }));
  return {
    host: bound.address,
    port: bound.port,
    url: `http://${isIPv6(bound.address) ? `[${bound.address}]` : bound.address}:${bound.port}`,
    async close() {
      const limit = setTimeout(() => server.closeAllConnections(), SECOND);
      await once(server.close(), 'close');
      clearTimeout(limit);
    },
  };
}
