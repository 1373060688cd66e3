import { describe, expect, onTestFinished, test } from 'vitest';
import { signatureRuleOf } from '../../../lib/adapters/config/signatures.ts';
import { NO_CREDENTIALS } from '../../../lib/adapters/registry/credential.ts';
import { registries } from '../../../lib/adapters/registry/registries.ts';
import { examineSignatures } from '../../../lib/adapters/signatures/verify.ts';
import { digestOf } from '../../../lib/demo/images.ts';
import { startRegistry } from '../../../lib/demo/registry/server.ts';
import { parseReference } from '../../../lib/domain/image/reference.ts';
import { judgeSignatures } from '../../../lib/domain/signatures/judge.ts';
import { signaturesIn, signedBundle, signingKey, simpleSigning, tagFor } from '../../support/signatures.ts';
import { ISSUER, privateSigstore, SUBJECT } from '../../support/sigstore.ts';

const [DIGEST, OTHER] = ['image', 'other'].map((text) => digestOf(Buffer.from(text)));
const [KEY, WRONG] = [signingKey(), signingKey()];
const FORMATS = ['tag', 'bundle'];
const refused = (code, text) => ({ kind: 'refused', code, cause: expect.stringContaining(text) });
const unknown = (text) => ({ kind: 'unknown', cause: expect.stringContaining(text) });

async function site() {
  const registry = await startRegistry();
  onTestFinished(() => registry.stop());
  const clock = { now: Date.now, sleep: async () => undefined };
  const repository = registries(clock)()(parseReference(`${registry.host}/index`), NO_CREDENTIALS);
  const check = async (entry = { key: KEY.pem }) => {
    const rule = signatureRuleOf({ images: '*', ...entry });
    const findings = await examineSignatures(repository, DIGEST, [rule]);
    return judgeSignatures({ digest: DIGEST, required: [[rule.id]], known: [rule.id], findings, mirror: undefined });
  };
  const answerReferrers = (answer) => {
    registry.intercept = ({ path }) => (path.includes('/referrers/') ? answer : undefined);
  };
  return { registry, check, answerReferrers, ...signaturesIn(registry) };
}

describe.each(FORMATS)('the %s format', (format) => {
  test.each(['ec', 'rsa'])('is verified with an %s key, beside a signature by another key', async (type) => {
    const { sign, check } = await site();
    const key = signingKey(type);
    sign(WRONG, DIGEST, { format });
    expect(await check({ key: key.pem })).toMatchObject(refused('wrongly-signed', 'no signature of it was made by'));
    sign(key, DIGEST, { format });
    expect(await check({ key: key.pem })).toEqual({ kind: 'verified', signer: key.id, rules: [key.id] });
  });

  test('counts only for the digest that it names', async () => {
    const { sign, check } = await site();
    sign(KEY, DIGEST, { format, names: OTHER });
    expect(await check()).toMatchObject(refused('wrongly-signed', `for another digest, ${OTHER.slice(7, 19)}`));
  });

  test('is read only up to a number, past which the answer is unknown', async () => {
    const { sign, check, registry } = await site();
    for (let count = 0; count < 40; count++) sign(WRONG, DIGEST, { format });
    expect(await check()).toMatchObject(unknown('only the last 16 of 40'));
    expect(registry.requests.length).toBeLessThan(40);
    sign(KEY, DIGEST, { format });
    expect(await check()).toMatchObject({ kind: 'verified' });
  });

  describe('with no key', () => {
    const rule = ({ trustedRoot }) => ({ issuer: ISSUER, subject: 'https://ci.example/ops/*', trustedRoot });
    async function signedBy(sigstore, who) {
      const made = await site();
      if (format === 'tag') made.addLayer(DIGEST, await sigstore.layer(DIGEST, who));
      else made.addBundle(DIGEST, await sigstore.bundle(DIGEST, who));
      return made;
    }

    test('is verified under its own trusted root, and under no other root or key', async () => {
      const sigstore = await privateSigstore();
      const { check } = await signedBy(sigstore);
      expect(await check(rule(sigstore))).toMatchObject({ kind: 'verified', signer: `${SUBJECT} from ${ISSUER}` });
      expect(await check(rule(await privateSigstore()))).toMatchObject(refused('wrongly-signed', 'certificate'));
      expect(await check()).toMatchObject({ code: 'wrongly-signed' });
    });

    test.each([
      [{ subject: `https://evil.example/${SUBJECT}` }, 'signed by https://evil.example/'],
      [{ subject: 'https://ciXexample/ops/release' }, 'signed by https://ciXexample/'],
      [{ issuer: `${ISSUER}.org` }, `from ${ISSUER}.org`],
      [{ unlogged: true }, 'timestamps'],
    ])('is refused for %o', async (who, text) => {
      const sigstore = await privateSigstore();
      const { check } = await signedBy(sigstore, who);
      expect(await check(rule(sigstore))).toMatchObject(refused('wrongly-signed', text));
    });

    test('is refused if it was logged after its certificate had expired, or made with a key', async () => {
      const sigstore = await privateSigstore({ loggedAfterMs: 3_600_000 });
      const { check, sign } = await signedBy(sigstore);
      sign(KEY, DIGEST, { format });
      expect(await check(rule(sigstore))).toMatchObject(refused('wrongly-signed', 'certificate'));
    });
  });
});

test('an attestation is not a signature, whatever its unsigned annotation says', async () => {
  const { addBundle, addLayer, check } = await site();
  expect(await check()).toMatchObject(refused('unsigned', 'is not signed'));
  const annotations = { 'dev.sigstore.bundle.predicateType': 'https://sigstore.dev/cosign/sign/v1' };
  addBundle(DIGEST, signedBundle(KEY, DIGEST, 'https://slsa.dev/provenance/v1'), { annotations });
  expect(await check()).toMatchObject(refused('unsigned', 'an attestation'));
  addLayer(DIGEST, simpleSigning(KEY, DIGEST, 'another type'));
  expect(await check()).toMatchObject({ kind: 'refused' });
});

test('a payload that was changed to name this digest is refused', async () => {
  const { addBundle, addLayer, check } = await site();
  addLayer(DIGEST, { ...simpleSigning(KEY, OTHER), bytes: simpleSigning(KEY, DIGEST).bytes });
  const bundle = signedBundle(KEY, OTHER);
  bundle.dsseEnvelope.payload = signedBundle(KEY, DIGEST).dsseEnvelope.payload;
  for (const one of [bundle, {}, null, { dsseEnvelope: 1 }]) addBundle(DIGEST, one);
  expect(await check()).toMatchObject({ code: 'wrongly-signed' });
});

test("a key's signature counts although it has a log entry that no root is given for", async () => {
  const { addBundle, check } = await site();
  const { tlogEntries } = (await (await privateSigstore()).bundle(DIGEST)).verificationMaterial;
  addBundle(DIGEST, { ...signedBundle(KEY, DIGEST), verificationMaterial: { publicKey: { hint: 'x' }, tlogEntries } });
  expect(await check()).toMatchObject({ kind: 'verified' });
});

test('a bundle is found by the referrers API', async () => {
  const { sign, remove, check, registry, answerReferrers } = await site();
  sign(KEY, DIGEST);
  const { bytes } = registry.content.manifest('index', tagFor(DIGEST));
  remove(DIGEST);
  answerReferrers({ status: 200, body: bytes });
  expect(await check()).toMatchObject({ kind: 'verified' });
});

test.each([
  [{ status: 500 }, '500'],
  [{ status: 403 }, '403'],
  [{ status: 200, body: '<html>' }, 'not an image index'],
  [{ status: 200, body: { manifests: [] }, headers: { link: '</more>; rel="next"' } }, 'first page'],
])('referrers that answer %o leave it unknown, and hide no other signature', async (answer, text) => {
  const { sign, check, answerReferrers } = await site();
  answerReferrers(answer);
  expect(await check()).toMatchObject(unknown(text));
  sign(KEY, DIGEST, { format: 'tag' });
  expect(await check()).toMatchObject({ kind: 'verified' });
});

test('a signature that is too large is not downloaded', async () => {
  const { addBundle, check, registry } = await site();
  addBundle(DIGEST, { ...signedBundle(KEY, DIGEST), padding: 'x'.repeat(300_000) });
  expect(await check()).toMatchObject(unknown('larger than 256 KiB'));
  expect(registry.requests.filter(({ path }) => path.includes('/blobs/'))).toEqual([]);
});
