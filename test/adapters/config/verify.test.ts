import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../../lib/adapters/config/load.ts';
import { readPackageInput } from '../../../lib/hosts/lambda/package-input.ts';
import { loopbackCertificate } from '../registry/certificate.ts';
import { checksOf, configWith } from '../verify/checks.ts';

const { cert } = loopbackCertificate();
const SMOKE = { name: 'smoke', url: 'https://ci.example/verify' };
const querying = (query) => ({ name: 'alerts', prometheus: 'https://prometheus.example', query });

function saved(check) {
  const directory = mkdtempSync(join(tmpdir(), 'verify-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, 'ca.pem'), cert);
  writeFileSync(join(directory, 'config.yaml'), configWith(check));
  return join(directory, 'config.yaml');
}

test.each([
  [{ url: SMOKE.url }, 'verify[0].name: give the verify check a name'],
  [{ name: 'a' }, 'give either prometheus with a query, or url'],
  [{ ...querying('up'), ...SMOKE }, 'keep either prometheus or url'],
  [querying(undefined), 'prometheus needs a query'],
  [{ ...SMOKE, query: 'up' }, 'a query works only with prometheus'],
  [{ ...SMOKE, url: 'ci.example' }, 'url: write it as an https://'],
  [{ ...SMOKE, packages: [] }, 'list a package'],
  [{ ...SMOKE, tokenEnv: 'A', tokenFile: 'b' }, 'keep only one of'],
  [{ ...SMOKE, url: 'https://a:b@ci.example', tokenEnv: 'A' }, 'keep either the token or'],
  [{ ...SMOKE, ca: 'ca.pem' }, 'For a path, use caFile'],
  [{ ...SMOKE, ca: cert, caFile: 'ca.pem' }, 'keep either ca or caFile'],
  [{ ...querying('up'), prometheus: 'https://prometheus.example/api/v1/query' }, 'Leave out /api/v1'],
  [querying('up{a="$namspace"}'), 'query: "$namspace" is not a placeholder'],
  [querying('$package > 0'), 'may only stand in the quoted value'],
  [querying('label_replace(up, "a", "b", "c", "$version")'), 'may only stand in the quoted value'],
  [querying('up{a=~"\\\\$version"}'), 'remove the backslash'],
  [querying('up{a="$version}'), 'never closed'],
])('mistake %# is explained: $1', (check, message) => {
  expect(() => checksOf(check)).toThrow(message);
});

test('a name may be used once', () => {
  expect(() => checksOf(SMOKE, SMOKE)).toThrow('verify[1].name: "smoke" is used twice');
});

test("PromQL's own dollar signs are no mistake", () => {
  expect(checksOf(querying('label_replace(up{a=~"b$"}, "c", "$1$rest", "d", "(.)(?P<rest>.*)")'))).toHaveLength(1);
});

test('paths are relative to the config file', () => {
  const path = saved({ ...SMOKE, tokenFile: 'token', caFile: 'ca.pem' });
  expect(loadConfig(path).clusters[0].verify).toMatchObject([{ tokenFile: join(path, '../token'), ca: cert }]);
});

test("Lambda's worker may read a check's secret, and what is not deployed is refused", () => {
  const input = (keys) => readPackageInput(['--config', saved({ ...SMOKE, ...keys })], {}, '');
  expect(JSON.stringify(input({ tokenSecret: 'smoke' }).settings.workerStatements)).toContain('secret:smoke-??????');
  expect(() => input({ tokenFile: 'token' })).toThrow('name it under tokenSecret');
  expect(() => input({ tokenEnv: 'TOKEN' })).toThrow('name it under tokenSecret');
  expect(() => input({ caFile: 'ca.pem' })).toThrow("Put the file's PEM text under ca");
});
