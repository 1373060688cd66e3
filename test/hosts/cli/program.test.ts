import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { buildImage, buildIndex } from '../../../lib/demo/images.ts';
import { runProgram } from '../../../lib/hosts/cli/program.ts';
import { oneCatalog } from '../../reconcile/one-catalog.ts';

async function run(line, world = { kubeconfigPath: '/nonexistent/kubeconfig' }) {
  const result = { out: '', err: '', status: -1 };
  result.status = await runProgram(line.split(' ').filter(Boolean), {
    out: (text) => {
      result.out += text;
    },
    err: (text) => {
      result.err += text;
    },
    env: { KUBECONFIG: world.kubeconfigPath },
  });
  return result;
}

const fieldsOf = (text) =>
  Object.fromEntries([...text.matchAll(/^([\w ]+): {2,}(.*)$/gm)].map((match) => match.slice(1)));
const FIRST = buildImage({ version: '1' });

test.each(['', 'status', 'sync', 'history', 'doctor', 'unpack', 'copies', 'demo'])(
  '%s --help gives examples, and exits 0',
  async (command) => {
    const out = expect.stringMatching(
      new RegExp(`^Usage: catalog-poller ${command}.*Examples:\n  catalog-poller ${command}`, 's'),
    );
    expect(await run(`${command} --help`)).toEqual({ out, err: '', status: 0 });
  },
);

test.each([
  ['', 'Usage:'],
  ['stauts', 'Did you mean status?'],
  ['status -o xml', 'table, json, yaml'],
  ['status -n My_Namespace', 'lower-case'],
  ['status a b', 'too many arguments'],
  ['status olm/main -n other', 'NAMESPACE/NAME'],
  ['sync --timeout 5', 'write 5m or 5s'],
  ['sync --timeout=-1s', 'negative'],
])('bad usage %j exits 2 with advice', async (line, advice) => {
  expect(await run(line)).toEqual({ out: '', err: expect.stringContaining(advice), status: 2 });
});

test.each([
  ['equal digests', FIRST, 0, 'in-sync (same-digest)', 'the digests are equal'],
  ['an index around it', buildIndex([FIRST]), 0, 'in-sync (same-content)', "the tag's manifest for this platform"],
  ['a new manifest', buildImage({ version: '1', format: 'docker' }), 0, 'in-sync (same-content)', 'the same config'],
  ['new content', buildImage({ version: '2' }), 1, 'drifted (new-content)', 'and so do the configs'],
])('status NAME explains %s', async (_, pushed, exit, verdict, relation) => {
  const world = await oneCatalog({ first: FIRST });
  world.push(pushed);
  const { out, err, status } = await run('status main', world);
  expect([status, err]).toEqual([exit, '']);
  expect(fieldsOf(out)).toMatchObject({
    'Pod imageID': `${world.registry.host}/catalog@${FIRST.digest}`,
    'Tag digest': pushed.digest,
    Comparison: expect.stringContaining(relation),
    Verdict: verdict,
    ...(pushed !== FIRST && {
      'Node platform': 'linux/amd64',
      'Pod config': expect.stringContaining(FIRST.configDigest),
      'Tag config': (pushed.images?.[0] ?? pushed).configDigest,
    }),
  });
});

test('the table has a word in every column, and a sentence for a catalog that needs a person', async () => {
  const world = await oneCatalog({ first: FIRST });
  const next = buildImage({ version: '2' });
  world.push(next);
  const [headings, row, , note] = (await run('status', world)).out.split('\n');
  const [running, registry] = [FIRST, next].map(({ digest }) => digest.slice(7, 19));
  expect(headings.replace(/ +/g, ' ')).toBe(
    'NAMESPACE NAME MODE SERVING VERDICT REASON RUNNING REGISTRY BEHIND ACTION HEALTH',
  );
  expect(row.replace(/ +/g, ' ')).toBe(
    `olm main roll yes drifted new-content ${running} ${registry} - would-roll healthy`,
  );
  expect(note).toMatch(/^olm\/main: The tag has moved.*A sync would roll the catalog/);
});

test('JSON, YAML and the JSON log hold the same record', async () => {
  const world = await oneCatalog();
  const json = await run('status olm/main -o json --log-format json', world);
  const { items } = JSON.parse(json.out);
  expect(items).toMatchObject([{ event: 'catalog.checked', namespace: 'olm', name: 'main', driftSince: null }]);
  expect(load((await run('status -o yaml', world)).out)).toEqual({ items });
  const lines = json.err.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([items[0], { event: 'cluster.checked', ok: true }]);
});

test('an empty namespace is no error, but a name that matches nothing is', async () => {
  const world = await oneCatalog();
  expect(await run('status -n empty', world)).toEqual({
    out: '',
    err: expect.stringContaining('no catalogs'),
    status: 0,
  });
  for (const command of ['status', 'sync', 'history']) {
    expect(await run(`${command} mian`, world)).toEqual({
      out: '',
      err: expect.stringContaining('no catalog "mian"'),
      status: 2,
    });
  }
});

test('as with kubectl, flags may come before the command', async () => {
  const world = await oneCatalog();
  expect(await run('--context embedded -n olm status', world)).toMatchObject({ err: '', status: 0 });
});

test('the demo shows rolls, a broken image kept out, a harmless restart, a promotion, and approvals of plans', async () => {
  const { out, status } = await run('demo');
  expect(out).toMatch(/ rolled +settling\b.* same-content .* failed +healthy\b/s);
  expect(out).toMatch(/lock community.*new pod answers with 2\.1\..*--served.* roll /s);
  expect(out).toMatch(/widget 1\.1\.0, which has \w+ of soak left on staging.*An hour later.*answers with 1\.1\./s);
  expect(out).toMatch(/answers with 1\.1\..*widget 1\.2\.0, which failed on staging/s);
  expect(out).toContain('Staging answers with 1.2, and production with 1.1.');
  expect(out).toMatch(
    /database on production: 2\.1\.0 awaits approval.* failed on staging.*history operator\/gateway/s,
  );
  expect(out).toContain('Production runs database 2.0.0 and gateway 1.4.1.');
  expect(status).toBe(0);
});
