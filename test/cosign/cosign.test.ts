// Real cosign signs on a real registry, which the built CLI reads as the mirror of an embedded cluster's catalog.
import { createPublicKey } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startEmbedded } from '../../lib/demo/embedded.ts';
import { buildImage } from '../../lib/demo/images.ts';
import { push } from '../support/push.ts';
import { signingKey, tagFor } from '../support/signatures.ts';
import { ISSUER, privateSigstore, SUBJECT } from '../support/sigstore.ts';
import { run, serveSigstore, startTools } from './tools.ts';

const CLI = fileURLToPath(new URL('../../dist/cli/catalog-poller.js', import.meta.url));
const FIRST = buildImage({ version: 'first' });
const OFFLINE_3 = ['--use-signing-config=false', '--trusted-root', 'empty-root.json'];
const ROLLS = { action: 'would-roll', heldBy: null, unchecked: null };
const held = (text) => ({ heldBy: 'signature', message: expect.stringContaining(text) });

const [tools, world] = await Promise.all([startTools(), startEmbedded()]);
let pushes = 0;

beforeAll(async () => {
  await tools.file('empty-root.json', '{"mediaType":"application/vnd.dev.sigstore.trustedroot+json;version=0.1"}');
  await tools.file('predicate.json', '{}');
  await tools.file('rsa.pem', signingKey('rsa').privateKey.export({ type: 'pkcs1', format: 'pem' }));
  await tools.cosign(2, ['import-key-pair', '-y', '--key', 'rsa.pem', '--output-key-prefix', 'rsa']);
  await tools.cosign(3, ['generate-key-pair', '--output-key-prefix', 'ecdsa']);
  await tools.file('wrong.pub', signingKey().pem);
  const image = world.registry.put('index', 'latest', FIRST);
  world.addCatalog({ namespace: 'olm', name: 'main', image, annotations: { 'catalog-poller/mode': 'roll' } });
  await world.cluster.settle();
  await push(`http://${tools.host}`, 'index', 'first', FIRST);
});
afterEach(() => expect(tools.outbound.splice(0)).toEqual([]));
afterAll(() => Promise.all([tools.stop(), world.stop()]));

const pushNew = () => push(`http://${tools.host}`, 'index', 'latest', buildImage({ version: `${++pushes}` }));

async function status(host, trust) {
  const config = {
    clusters: [{ name: 'prod', mode: 'roll', kubeconfig: world.kubeconfigPath }],
    registries: { mirrors: [{ source: world.registry.host, mirrors: [host], neverContactSource: true }] },
    signatures: [{ images: `${world.registry.host}/*`, ...trust }],
  };
  const args = [CLI, 'status', '-o', 'json', '--config', await tools.file('config.yaml', JSON.stringify(config))];
  const { stdout, stderr } = await run(process.execPath, args, { env: {} }).catch((error) => error);
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).items[0];
}

const fetchManifest = (host, path) =>
  fetch(`http://${host}/v2/index/${path}`, {
    headers: { accept: 'application/vnd.oci.image.manifest.v1+json, application/vnd.oci.image.index.v1+json' },
  });

describe.each([
  { name: 'cosign 2', major: 2, flags: [], place: '.sig' },
  { name: 'cosign 3 with the tag format', major: 3, flags: [...OFFLINE_3, '--new-bundle-format=false'], place: '.sig' },
  { name: 'cosign 3 with the fallback tag', major: 3, flags: OFFLINE_3, place: '' },
  { name: 'cosign 3 with the referrers API', major: 3, flags: OFFLINE_3, place: null },
])('$name', ({ major, flags, place }) => {
  const host = () => (place === null ? tools.hostWithReferrers : tools.host);
  const cosign = (verb, key, digest, ...more) =>
    tools.cosign(major, [
      verb,
      '-y',
      '--key',
      key,
      '--tlog-upload=false',
      ...flags,
      ...more,
      `${host()}/index@${digest}`,
    ]);

  test('unsigned, attested, signed, the wrong key, and copied to another digest', async () => {
    const digest = await pushNew();
    const check = (keyFile = 'ecdsa.pub') => status(host(), { keyFile });
    expect(await check()).toMatchObject(held('is not signed'));
    await cosign('attest', 'ecdsa.key', digest, '--predicate', 'predicate.json', '--type', 'custom');
    expect(await check()).toMatchObject(held(place === '.sig' ? 'is not signed' : 'an attestation'));
    await cosign('sign', 'ecdsa.key', digest);
    expect(await check()).toMatchObject(ROLLS);
    expect(await check('wrong.pub')).toMatchObject(held('is wrongly signed'));

    if (place === null) expect((await fetchManifest(host(), `manifests/${tagFor(digest)}`)).status).toBe(404);
    const stored = await fetchManifest(
      host(),
      place === null ? `referrers/${digest}` : `manifests/${tagFor(digest)}${place}`,
    );
    const copy = await fetch(`http://${tools.host}/v2/index/manifests/${tagFor(await pushNew())}${place ?? ''}`, {
      method: 'PUT',
      headers: { 'content-type': stored.headers.get('content-type') },
      body: await stored.arrayBuffer(),
    });
    expect(copy.status).toBe(201);
    expect(await check()).toMatchObject(held(`its signature is for another digest, ${digest.slice(7, 19)}`));
  });

  test('an RSA key', async () => {
    await cosign('sign', 'rsa.key', await pushNew());
    expect(await status(host(), { keyFile: 'rsa.pub' })).toMatchObject(ROLLS);
  });
});

test.each([2, 3])(
  'cosign %i signs with no key, against a certificate authority and a log on loopback',
  async (major) => {
    const sigstore = await privateSigstore();
    const server = await serveSigstore(sigstore);
    onTestFinished(server.stop);
    const url = `http://${server.host}`;
    const root = await tools.file('root.json', sigstore.trustedRoot);
    const claims = { iss: ISSUER, sub: SUBJECT, aud: 'sigstore', exp: Math.floor(Date.now() / 1000) + 600 };
    const token = [{ alg: 'RS256' }, claims, 'unchecked']
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    const pemOf = ({ publicKey: key }) =>
      createPublicKey({ key, format: 'der', type: 'spki' }).export({ type: 'spki', format: 'pem' });
    await tools.cosign(
      major,
      [
        ...['sign', '-y', '--fulcio-url', url, '--rekor-url', url, '--identity-token', token],
        ...(major === 3 ? ['--use-signing-config=false', '--trusted-root', root] : []),
        `${tools.host}/index@${await pushNew()}`,
      ],
      {
        SIGSTORE_CT_LOG_PUBLIC_KEY_FILE: await tools.file('ct.pub', pemOf(sigstore.ctLog)),
        SIGSTORE_REKOR_PUBLIC_KEY: await tools.file('rekor.pub', pemOf(sigstore.log)),
      },
    );
    const check = (subject) => status(tools.host, { issuer: ISSUER, subject, trustedRootFile: 'root.json' });
    expect(await check('https://ci.example/ops/*')).toMatchObject(ROLLS);
    expect(await check('https://ci.example/dev/*')).toMatchObject(held(`it is signed by ${SUBJECT}`));
  },
);
