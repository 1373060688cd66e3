import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { kubeClient } from './kube-client.ts';
import { listen } from './loopback.ts';

export function isWrite({ method, path }) {
  return method !== 'GET' && !/[?&]dryRun=/.test(path);
}

/**
 * Stands in front of an API server. `afterWrite` runs once a write has taken effect and before its sender hears of
 * it, which is the one moment at which a test can step in between two steps of a roll.
 */
export async function startWriteProxy(access, afterWrite) {
  const upstream = kubeClient(access);
  const errors = [];

  const server = createServer(async (request, response) => {
    const { method, url: path } = request;
    const headers = Object.entries(request.headers).filter(([name]) => /^(accept|content-type|user-agent)$/.test(name));
    const payload = await text(request).catch(() => null);
    if (payload === null) return; // the sender was killed
    try {
      const answer = await upstream.send(method, path, Object.fromEntries(headers), payload);
      if (isWrite({ method, path }) && answer.status < 300) {
        await afterWrite({ method, path, object: JSON.parse(answer.text) });
      }
      response.writeHead(answer.status, { 'content-type': answer.type ?? 'text/plain' }).end(answer.text);
    } catch (error) {
      errors.push(error);
      response.destroy();
    }
  });

  return {
    access: { url: `http://127.0.0.1:${await listen(server)}` },
    close() {
      server.close().closeAllConnections();
      if (errors.length > 0) throw errors[0];
    },
  };
}
