import { once } from 'node:events';
import { createServer } from 'node:net';

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** A port that was ours a moment ago, and that nothing listens on now. */
export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}
