import { execFile, spawn } from 'node:child_process';
import { createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, request as forward } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import { digestOf } from '../../lib/demo/images.ts';
import { hashOf } from '../support/sigstore.ts';

export const run = promisify(execFile);

async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, host: `127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

/** Debian's docker-registry has no referrers API, so this front adds one and passes all else on. */
function withReferrersApi(host) {
  const referrers = [];
  return listen(async (request, response) => {
    const { method, url, headers } = request;
    const body = await buffer(request);
    const asked = /\/referrers\/([^?]+)/.exec(url)?.[1];
    if (asked) {
      const mediaType = 'application/vnd.oci.image.index.v1+json';
      const manifests = referrers.filter(({ subject }) => subject === asked).map(({ entry }) => entry);
      response.writeHead(200, { 'content-type': mediaType });
      return response.end(JSON.stringify({ schemaVersion: 2, mediaType, manifests }));
    }
    const { subject, mediaType, artifactType, annotations } =
      method === 'PUT' && url.includes('/manifests/') ? JSON.parse(body) : {};
    if (subject) {
      const entry = { mediaType, artifactType, annotations, digest: digestOf(body), size: body.length };
      referrers.push({ subject: subject.digest, entry });
      response.setHeader('oci-subject', subject.digest);
    }
    forward(`http://${host}${url}`, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end(body);
  });
}

/** Serves a private sigstore's certificate authority and log as Fulcio and Rekor would. It checks no token. */
export function serveSigstore({ certify, log }) {
  return listen(async (request, response) => {
    const body = await json(request);
    if (request.url === '/api/v1/signingCert') {
      const key = Buffer.from(body.publicKey.content, 'base64');
      const publicKey = createPublicKey(key.includes('BEGIN') ? key : { key, format: 'der', type: 'spki' });
      return response.writeHead(201).end((await certify(publicKey)).chain);
    }
    // Rekor stores an envelope's hashes and signature, and not the envelope.
    const { envelope, verifiers } = body.spec.proposedContent ?? {};
    if (envelope) {
      const { payload, signatures } = JSON.parse(envelope);
      body.spec = {
        envelopeHash: hashOf(envelope),
        payloadHash: hashOf(Buffer.from(payload, 'base64')),
        signatures: [{ signature: signatures[0].sig, verifier: verifiers[0] }],
      };
    }
    response.writeHead(201, { 'content-type': 'application/json' }).end(JSON.stringify(await log.log(body)));
  });
}

/** A real registry on loopback, and real cosigns that can reach nothing beyond loopback. */
export async function startTools() {
  const directory = await mkdtemp(join(tmpdir(), 'cosign-'));
  const file = async (name, content) => {
    await writeFile(join(directory, name), content);
    return join(directory, name);
  };
  const spare = await listen();
  spare.stop();
  const { host } = spare;
  const storage = { filesystem: { rootdirectory: join(directory, 'registry') } };
  const config = await file('registry.yml', JSON.stringify({ version: '0.1', storage, http: { addr: host } }));
  const registry = spawn('docker-registry', ['serve', config], { stdio: 'ignore' });
  await once(registry, 'spawn');
  await vi.waitFor(() => fetch(`http://${host}/v2/`), { timeout: 20_000 });
  const front = await withReferrersApi(host);

  // Go sends everything but loopback to the proxy, which passes nothing on.
  const outbound = [];
  const proxy = await listen((request, response) => {
    outbound.push(request.url);
    response.writeHead(403).end();
  });
  proxy.server.on('connect', (request, socket) => {
    outbound.push(request.url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const [HTTP_PROXY, HTTPS_PROXY] = [`http://${proxy.host}`, `http://${proxy.host}`];
  const env = { HOME: directory, COSIGN_PASSWORD: '', HTTP_PROXY, HTTPS_PROXY };

  return {
    ...{ directory, file, host, outbound },
    hostWithReferrers: front.host,
    cosign(major, args, more = {}) {
      const program = process.env[`COSIGN_${major}`];
      if (!program) throw new Error(`Set COSIGN_${major} to the path of cosign ${major}.`);
      return run(program, args, { cwd: directory, env: { ...env, ...more } });
    },
    async stop() {
      for (const server of [front, proxy]) server.stop();
      registry.kill();
      await once(registry, 'exit');
      await rm(directory, { recursive: true });
    },
  };
}
