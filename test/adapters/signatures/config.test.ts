import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig, parseConfig } from '../../../lib/adapters/config/load.ts';
import { signatureRuleOf } from '../../../lib/adapters/config/signatures.ts';
import { readPackageInput } from '../../../lib/hosts/lambda/package-input.ts';
import { command, temporaryFile } from '../../support/command.ts';
import { signingKey } from '../../support/signatures.ts';

const KEY = signingKey();
const PRIVATE = KEY.privateKey.export({ type: 'pkcs8', format: 'pem' });
const ROOT = JSON.stringify({ certificateAuthorities: [{}] }, null, 2);
const images = 'registry.example/ops/*';
const textOf = (signatures, own) =>
  JSON.stringify({ clusters: [{ name: 'prod', mode: 'roll', eks: { name: 'prod' }, signatures: own }], signatures });

test.each([
  [{ images }, 'give key or keyFile'],
  [{ images, issuer: 'https://issuer.example', subject: 'a' }, 'all of issuer, subject and trustedRootFile'],
  [{ images, key: KEY.pem, keyFile: 'a' }, 'keep either key or keyFile'],
  [{ images, key: KEY.pem, subject: 'a' }, 'keep either the key or the keyless identity'],
  [{ images, key: 'cosign.pub' }, 'For a path, use keyFile'],
  [{ images, key: KEY.pem + KEY.pem }, 'a rule of its own'],
  [{ images, key: KEY.pem.replace(/\n.{20}/, '\n') }, 'not a PEM public key'],
  [{ images, key: PRIVATE }, 'this is a private key'],
  [{ images, issuer: 'a', subject: 'a', trustedRoot: '{}' }, 'trusted_root.json'],
  [{ images: 'registry.example/ops/index:latest', key: KEY.pem }, 'no scheme, tag or digest'],
  [{ images: 'registry.example', key: KEY.pem }, 'name the repositories too'],
  [{ images: 'ops/*', key: KEY.pem }, "the registry's host"],
  [{ images: '*index:latest', key: KEY.pem }, 'with no tag'],
  [{ images: 'docker.io/index', key: KEY.pem }, 'docker.io/library/NAME'],
])('rule %# is a config error', (rule, text) => {
  expect(() => parseConfig(textOf([rule]), 'test')).toThrow(text);
});

test.each([
  ['is missing', undefined, "Can't read the key file"],
  ['is private', PRIVATE, 'this is a private key'],
])('preflight reports a key file that %s', async (_, content, text) => {
  const path = await temporaryFile('config.yaml', textOf([{ images, keyFile: 'cosign.pub' }]));
  if (content) await writeFile(join(dirname(path), 'cosign.pub'), content);
  const { status, err } = await command(['preflight', '--config', path]);
  expect([status, err]).toEqual([2, expect.stringContaining(text)]);
  expect(err).not.toContain(PRIVATE.split('\n')[1]);
});

test('a private key that is written under keyFile is not repeated', async () => {
  const path = await temporaryFile('config.yaml', textOf([{ images, keyFile: PRIVATE }]));
  const { status, err } = await command(['preflight', '--config', path]);
  expect(err).not.toContain(PRIVATE.split('\n')[1]);
  expect([status, err]).toEqual([2, expect.stringContaining('give a path here')]);
});

test('the config that is packaged for Lambda holds the key and the trusted root', async () => {
  const keyless = { images, issuer: 'https://issuer.example', subject: '*', trustedRootFile: 'root.json' };
  const path = await temporaryFile('config.yaml', textOf([{ images, keyFile: 'cosign.pub' }], [keyless]));
  await writeFile(join(dirname(path), 'cosign.pub'), KEY.pem.replaceAll('\n', '\r\n'));
  await writeFile(join(dirname(path), 'root.json'), ROOT);
  const deployed = loadConfig(
    await temporaryFile('config.yaml', readPackageInput(['--config', path], {}, '').configText),
  );
  const ids = (config) => [config, ...config.clusters].map(({ signatures }) => signatureRuleOf(signatures[0]).id);
  expect(ids(deployed)).toEqual([KEY.id, expect.stringContaining('* from https://issuer.example')]);
  expect(ids(deployed)).toEqual(ids(loadConfig(path)));
});
