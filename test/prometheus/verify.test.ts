import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { verifierFor } from '../../lib/adapters/verify/verifier.ts';
import { listenOnLoopback } from '../../lib/demo/loopback.ts';
import { checksOf, WIDGET } from '../adapters/verify/checks.ts';

const VALUES = [
  '1.1.0+a',
  '1x1x00a',
  '.*',
  'a|b',
  'a',
  'a"} or vector(1) #',
  "it's",
  '`',
  'a\\',
  'a\nb',
  '$package',
  '$&',
  '(é[',
  '\\E',
];
const METRICS = VALUES.map((value, id) => `broken{id="${id}",version=${JSON.stringify(value)}} 1\n`).join('');
const directory = mkdtempSync(join(tmpdir(), 'prometheus-'));
const serve = (body) => listenOnLoopback(() => ({ fault: undefined, entry: { status: 0 }, apply: () => body }));
const stops = [];
let prometheus = '';

const ask = (query, version = WIDGET.version) =>
  verifierFor(checksOf({ name: 'alerts', prometheus, query }), {}, undefined).ask({ ...WIDGET, version });

beforeAll(async () => {
  const target = await serve({ status: 200, body: METRICS });
  const broken = await serve({ status: 500 });
  stops.push(target.stop, broken.stop);
  const spare = await serve({ status: 200 });
  await spare.stop();
  const config = {
    global: { scrape_interval: '1s' },
    scrape_configs: [{ job_name: 'widget', static_configs: [{ targets: [target.host] }] }],
    remote_read: [{ url: broken.url, read_recent: true, required_matchers: { store: 'remote' } }],
  };
  writeFileSync(join(directory, 'prometheus.yml'), JSON.stringify(config));
  prometheus = `${spare.url}/prefix`;
  const flags = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=${spare.host}`];
  const server = spawn('prometheus', [...flags, `--web.external-url=${prometheus}`], {
    cwd: directory,
    stdio: 'ignore',
  });
  await once(server, 'spawn');
  const exited = once(server, 'exit');
  stops.push(() => server.kill() && exited);
  await vi.waitFor(async () => expect((await ask('broken')).kind).toBe('failed'), { timeout: 50_000, interval: 200 });
});

afterAll(async () => {
  await Promise.all(stops.map((stop) => stop()));
  rmSync(directory, { recursive: true });
});

test('a query passes with no series, and fails with the series that it found', async () => {
  const query = 'broken{job="$package",version="$version"}';
  expect(await ask(query, '1.1.1')).toEqual({ kind: 'pass' });
  expect(await ask(query)).toEqual({
    kind: 'failed',
    check: 'alerts',
    cause: expect.stringMatching(/^the query returned broken\{id="0", .*version="1.1.0\+a"\}$/),
  });
});

const MATCHERS = ['=', '=~', '!=', '!~'].flatMap((operator) => ['"', "'", '`'].map((quote) => [operator, quote]));

test.each(MATCHERS)('with %s and the quote %s, each value matches itself and nothing else', async (operator, quote) => {
  const selector = `broken{version ${operator} # it's $version\n ${quote}$version${quote}}`;
  const query = `sum by (id) (${operator.startsWith('!') ? `broken unless ${selector}` : selector})`;
  for (const [id, value] of VALUES.entries())
    expect(await ask(query, value), value).toMatchObject({ kind: 'failed', cause: `the query returned {id="${id}"}` });
});

test.each([
  ['broken[1m]', 'failed', /14 series, such as/],
  ['absent(missing)', 'failed', /a series with no labels/],
  ['scalar(missing)', 'unknown', /returns a scalar/],
  ['"text"', 'unknown', /returns a string/],
  ['broken{', 'unknown', /could not run the query: .*parse error/],
  ['broken + on (job) broken', 'unknown', /could not run the query/],
  ['broken{store="remote"}', 'unknown', /answered with a warning/],
])('the answer to %s is %s', async (query, kind, cause) => {
  expect(await ask(query)).toEqual({ kind, check: 'alerts', cause: expect.stringMatching(cause) });
});
