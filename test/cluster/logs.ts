import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { until } from '../scenarios/world/until.ts';
import { clusterFile } from './access.ts';

const METHODS = { create: 'POST', update: 'PUT', patch: 'PATCH', delete: 'DELETE', deletecollection: 'DELETE' };

/** A server logs a request after it answers, so send one more and wait for that to be logged too. */
async function settledLines(log, send) {
  const marker = randomUUID();
  await send(marker);
  const text = await until(`${log} to catch up`, async () => {
    const text = await readFile(clusterFile(`logs/${log}`), 'utf8');
    return text.includes(marker) && text;
  });
  return text.split('\n').slice(0, -1);
}

/** What the API server's audit log holds for one user. `kube` is a client for that user. */
export async function auditedRequests(user, kube) {
  const lines = await settledLines('apiserver-audit.log', (marker) => kube.get(`/version?marker=${marker}`));
  return lines
    .filter((line) => line.includes(`"username":"${user}"`))
    .map((line) => JSON.parse(line))
    .map(({ verb, requestURI, responseStatus, userAgent }) => ({
      method: METHODS[verb] ?? 'GET',
      path: requestURI,
      status: responseStatus.code,
      userAgent,
    }));
}

export async function registryRequests({ name, url }) {
  const lines = await settledLines(`${name}.log`, (marker) => fetch(`${url}/v2/?marker=${marker}`, { method: 'HEAD' }));
  return lines
    .map((line) => /"([A-Z]+) (\S+) HTTP[^"]*" (\d+) \S+ "[^"]*" "([^"]*)"$/.exec(line))
    .filter(Boolean)
    .map(([, method, path, status, userAgent]) => ({ method, path, status: Number(status), userAgent }));
}
