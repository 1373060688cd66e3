import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { verifierFor } from '../../../lib/adapters/verify/verifier.ts';
import { listenOnLoopback } from '../../../lib/demo/loopback.ts';
import { loopbackCertificate } from '../registry/certificate.ts';
import { checksOf, WIDGET } from './checks.ts';

const PASS = { kind: 'pass' };
const HUGE = 'x'.repeat(2 ** 20 + 1);
const EMPTY = { status: 'success', data: { resultType: 'vector', result: [] } };
const said = (kind, cause) => ({ kind, check: 'smoke', cause: expect.stringMatching(cause) });
const verifier = (check, env = {}, signal?, timeoutMs?) =>
  verifierFor(checksOf({ name: 'smoke', ...check }), env, signal, timeoutMs);
const ask = (...args) => verifier(...args).ask(WIDGET);

async function serve(answer) {
  const requests = [];
  const server = await listenOnLoopback((request) => {
    requests.push(request);
    const fault = typeof answer === 'function' ? answer(request) : answer;
    return { fault, entry: { status: 0 }, apply: () => ({ status: 200, body: EMPTY }) };
  });
  onTestFinished(server.stop);
  return { ...server, requests };
}

test.each([
  [{ status: 200 }, PASS],
  [{ status: 200, body: HUGE }, PASS],
  [{ status: 422, body: 'orders\nare lost.\n' }, said('failed', /^orders are lost$/)],
  [{ status: 422, body: 'x'.repeat(5000) }, said('failed', /^.{200,300}$/)],
  [{ status: 422, body: HUGE }, said('failed', /too long/)],
  [{ status: 422 }, said('failed', /no reason/)],
  [{ status: 204 }, said('unknown', /answered 204/)],
  [{ status: 401 }, said('unknown', /check the token/)],
  [{ status: 307, headers: { location: '/other' } }, said('unknown', /redirects are not followed/)],
  ['reset', said('unknown', /ECONNRESET/)],
  ['cut-body', said('unknown', /failed/)],
])('a URL gets one JSON POST, and its answer %# is judged', async (answer, expected) => {
  const { url, requests } = await serve(answer);
  expect(await ask({ url })).toEqual(expected);
  expect(requests).toMatchObject([{ method: 'POST', headers: { 'content-type': 'application/json' } }]);
  expect(JSON.parse(requests[0].body)).toEqual(WIDGET);
});

test.each([
  [{ ...EMPTY, infos: ['not a counter'] }, PASS],
  [{ ...EMPTY, isPartial: true }, said('unknown', /partial/)],
  ['<html>Sign in</html>', said('unknown', /not a Prometheus query result/)],
  [HUGE, said('unknown', /over 1 MiB/)],
])("a query keeps its URL's path and parameters, and its answer %# is judged", async (body, expected) => {
  const { url, requests } = await serve({ status: 200, body });
  expect(await ask({ prometheus: `${url}/a/?dedup=true`, query: `up{a="$\{package}_b"}` })).toEqual(expected);
  expect(decodeURIComponent(requests[0].url.href)).toBe(`${url}/a/api/v1/query?dedup=true&query=up{a="widget_b"}`);
});

test('only the checks of a package are asked, and a failure wins over an unknown', async () => {
  const { url, requests } = await serve((request) => ({ status: Number(request.url.pathname.slice(1)) }));
  const checks = checksOf(
    { name: 'down', url: `${url}/503`, packages: ['w*'] },
    { name: 'smoke', url: `${url}/422`, packages: ['widget'] },
  );
  const both = verifierFor(checks, {}, undefined);
  expect(['widget', 'wheel', 'gear'].map(both.namesFor)).toEqual([['down', 'smoke'], ['down'], []]);
  expect(await both.ask({ ...WIDGET, package: 'gear' })).toEqual(PASS);
  expect(requests).toEqual([]);
  expect(await both.ask(WIDGET)).toEqual(said('failed', /422/));
});

test('a token comes from the environment, a file or a secret, and is hidden if the server repeats it', async () => {
  const { url, requests } = await serve(({ headers }) => ({ status: 422, body: headers.authorization }));
  const aws = await serve({ status: 200, body: { SecretString: 'from-secret' } });
  vi.stubEnv('AWS_ENDPOINT_URL', aws.url);
  const directory = mkdtempSync(join(tmpdir(), 'verify-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(directory, { recursive: true });
  });
  const tokenFile = join(directory, 'token');
  expect(await ask({ url, tokenFile })).toEqual(said('unknown', /can't be read \(ENOENT\)/));
  expect(await ask({ url, tokenEnv: 'TOKEN' })).toEqual(said('unknown', /holds no token/));
  expect(await ask({ url, tokenEnv: 'TOKEN' }, { TOKEN: 'a\nb' })).toEqual(said('unknown', /the token alone/));
  writeFileSync(tokenFile, 'from-file\n');
  for (const source of [{ tokenEnv: 'TOKEN' }, { tokenFile }, { tokenSecret: 'smoke' }])
    expect(await ask({ url, ...source }, { TOKEN: 'from-env' })).toEqual(said('failed', /^Bearer \[hidden\]$/));
  const sent = requests.map(({ headers }) => headers.authorization);
  expect(sent).toEqual(['Bearer from-env', 'Bearer from-file', 'Bearer from-secret']);
});

test("a URL's credentials are sent, and are hidden if the server repeats them", async () => {
  const { host, requests } = await serve(({ headers, url }) => ({
    status: 422,
    body: `${headers.authorization} p@ss ${url.search}`,
  }));
  const { cause } = await ask({ url: `http://me:p%40ss@${host}/?key=0123456789` });
  expect(cause).toBe('Basic [hidden] [hidden] ?key=[hidden]');
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
});

test('a private certificate is trusted only with its CA', async () => {
  const pair = loopbackCertificate();
  const server = createServer(pair, (_, response) => response.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `https://127.0.0.1:${server.address().port}`;
  expect(await ask({ url })).toEqual(said('unknown', /not trusted/));
  expect(await ask({ url, ca: pair.cert })).toEqual(PASS);
});

test('a silent server is not asked about every version', async () => {
  const silent = verifier({ url: (await serve('hang')).url }, {}, undefined, 50);
  const answers = await Promise.all(Array.from({ length: 30 }, () => silent.ask(WIDGET)));
  expect(answers[0]).toEqual(said('unknown', /did not answer within/));
  expect(answers.slice(11)).toEqual(Array(19).fill(said('unknown', /8 requests in a row/)));
});

test('four requests run at once, and the signal ends those and the ones that wait', async () => {
  const { url, requests } = await serve('hang');
  const pass = new AbortController();
  const hanging = verifier({ url }, {}, pass.signal, 60_000);
  const answers = Promise.all(Array.from({ length: 6 }, () => hanging.ask(WIDGET)));
  await vi.waitFor(() => expect(requests).toHaveLength(4), { timeout: 30_000 });
  pass.abort();
  expect(await answers).toEqual([
    ...Array(4).fill(said('unknown', /time ran out before .* answered/)),
    ...Array(2).fill(said('unknown', /before the verify check was run/)),
  ]);
});
