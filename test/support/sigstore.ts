import { createHash, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { initializeCA, initializeCTLog } from '@sigstore/mock/dist/fulcio/index.js';
import { initializeTLog } from '@sigstore/mock/dist/rekor/index.js';
import { signedBundle, signingKey, simpleSigning } from './signatures.ts';

export const ISSUER = 'https://issuer.example';
export const SUBJECT = 'https://ci.example/ops/release';
const LOG = 'https://log.example';

const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const hashOf = (bytes) => ({ algorithm: 'sha256', value: sha256(bytes) });
const fromHex = (hex) => base64(Buffer.from(hex, 'hex'));
const pair = () => generateKeyPairSync('ec', { namedCurve: 'P-256' });

/** A certificate authority and its two logs, from sigstore's own mocks, with their trusted root. */
export async function privateSigstore({ loggedAfterMs = 0 } = {}) {
  const ctLog = await initializeCTLog(pair());
  const ca = await initializeCA(pair(), ctLog);
  const log = await initializeTLog(LOG, pair(), loggedAfterMs ? new Date(Date.now() + loggedAfterMs) : undefined);
  const validFor = { start: '2000-01-01T00:00:00Z' };
  const entryFor = ({ publicKey }) => ({
    baseUrl: LOG,
    hashAlgorithm: 'SHA2_256',
    publicKey: { rawBytes: base64(publicKey), keyDetails: 'PKIX_ECDSA_P256_SHA_256', validFor },
    logId: { keyId: fromHex(sha256(publicKey)) },
  });
  const trustedRoot = JSON.stringify({
    mediaType: 'application/vnd.dev.sigstore.trustedroot+json;version=0.1',
    certificateAuthorities: [{ certChain: { certificates: [{ rawBytes: base64(ca.rootCertificate) }] }, validFor }],
    tlogs: [entryFor(log)],
    ctlogs: [entryFor(ctLog)],
  });

  async function certify(publicKey, { issuer = ISSUER, subject = SUBJECT } = {}) {
    const der = await ca.issueCertificate({
      publicKey: publicKey.export({ type: 'spki', format: 'der' }),
      subjectAltName: subject,
      extensions: [{ oid: '1.3.6.1.4.1.57264.1.8', value: issuer }],
    });
    const pem = new X509Certificate(der).toString();
    return { der, pem, chain: pem + new X509Certificate(ca.rootCertificate).toString() };
  }
  async function identity(who) {
    const key = signingKey();
    return { key, ...(await certify(key.publicKey, who)) };
  }
  const logged = async (kind, spec) => Object.values(await log.log({ apiVersion: '0.0.1', kind, spec }))[0];

  async function layer(digest, who = {}) {
    const { key, pem } = await identity(who);
    const made = simpleSigning(key, digest);
    const content = made.annotations['dev.cosignproject.cosign/signature'];
    const { verification, ...Payload } = await logged('hashedrekord', {
      data: { hash: hashOf(made.bytes) },
      signature: { content, publicKey: { content: base64(pem) } },
    });
    made.annotations['dev.sigstore.cosign/certificate'] = pem;
    const entry = { SignedEntryTimestamp: verification.signedEntryTimestamp, Payload };
    if (!who.unlogged) made.annotations['dev.sigstore.cosign/bundle'] = JSON.stringify(entry);
    return made;
  }

  async function bundle(digest, who = {}) {
    const { key, der, pem } = await identity(who);
    const made = signedBundle(key, digest);
    const { payload, signatures } = made.dsseEnvelope;
    const { body, integratedTime, logID, logIndex, verification } = await logged('dsse', {
      payloadHash: hashOf(Buffer.from(payload, 'base64')),
      signatures: [{ signature: signatures[0].sig, verifier: base64(pem) }],
    });
    const proof = verification.inclusionProof;
    const entry = {
      ...{ logIndex, integratedTime, canonicalizedBody: body, logId: { keyId: fromHex(logID) } },
      kindVersion: { kind: 'dsse', version: '0.0.1' },
      inclusionPromise: { signedEntryTimestamp: verification.signedEntryTimestamp },
      inclusionProof: { ...proof, rootHash: fromHex(proof.rootHash), checkpoint: { envelope: proof.checkpoint } },
    };
    const tlogEntries = who.unlogged ? [] : [entry];
    return { ...made, verificationMaterial: { certificate: { rawBytes: base64(der) }, tlogEntries } };
  }
  return { certify, ctLog, log, trustedRoot, layer, bundle };
}
