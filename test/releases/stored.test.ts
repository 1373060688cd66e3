import { describe, expect, onTestFinished, test } from 'vitest';
import { DEAD_LETTERS } from '../adapters/aws/aws-server.ts';
import { missing, RELEASES, recorded, TODAY } from './recorded.ts';
import { restore } from './restore.ts';
import { startStage } from './stage.ts';

const warnings = (log) => log.filter(({ event }) => event === 'warning');

describe.each(RELEASES)('what %s left in a cluster', (release) => {
  const printed = recorded(release, 'rolls');

  test('history prints the same episodes', async () => {
    const { run, here } = await restore(release);
    expect(await run('history')).toMatchObject({ ...here(printed.history), log: [] });
  });

  test('a pass obeys each state, and loses nothing when it writes to it', async () => {
    const { cluster, registry, run, here, image, notifications } = await restore(release);
    const result = await run('sync --timeout 2s');
    expect(warnings(result.log)).toEqual([]);
    expect(missing(printed.sync, result)).toEqual([]);
    expect(notifications).toEqual([]);
    expect(cluster.requests.filter(({ method, resource }) => method !== 'GET' && resource === 'pods')).toEqual([]);
    // A gate's stored graph may lack the dependencies. It is then made anew from one download, and no later pass needs another.
    const [layer] = JSON.parse(image('harmful').manifest).layers;
    // The second pass reads the state that the first pass wrote.
    expect(missing(printed.sync, await run('sync --timeout 2s'))).toEqual([]);
    expect(registry.requests.filter(({ path }) => path.endsWith(layer.digest)).length).toBeLessThanOrEqual(1);
    // A gate assesses an open episode again, and sums it up in today's words.
    const reworded = (item) =>
      item.impact && !item.closedAt ? { ...item, impact: { ...item.impact, summary: expect.any(String) } } : item;
    const { output, ...rest } = here(printed.history);
    expect(await run('history')).toMatchObject({
      ...rest,
      output: { ...output, items: output.items.map(reworded) },
      log: [],
    });
  });

  test('sync finishes the rolls under way, and starts only the approved one', async () => {
    const { cluster, run, objects, servingPod } = await restore(release);
    cluster.paused.clear();
    const { output, log } = await run('sync');

    expect(warnings(log)).toEqual([]);
    const now = output.items.map(({ name, action }) => [name, `${action} ${cluster.probe('olm', name)}`]);
    expect(Object.fromEntries(now)).toMatchObject({
      approved: 'rolled new',
      broken: 'backoff old',
      delayed: 'held old',
      gated: 'held old',
      handover: 'rolled new',
      held: 'held old',
      midroll: 'rolled new',
      pinned: 'none old',
      settled: 'none lost',
    });
    expect(servingPod('midroll').metadata.uid).toBe(objects.candidates[0].uid);
    expect((await run('history handover')).output.items).toMatchObject([{ outcome: 'rolled', attempts: 1 }]);
  });

  test('holds stop a roll until they are lifted', async () => {
    const { cluster, run } = await restore(release, { clusterHold: true });
    cluster.paused.clear();
    const check = async (name) => (await run(`status ${name}`)).output.items[0];
    const heldFor = (reason) => ({ action: 'held', message: expect.stringContaining(reason) });

    expect((await run('sync midroll')).output.items).toMatchObject([heldFor('incident')]);
    expect(cluster.probe('olm', 'midroll')).toEqual(['old']);
    await run('resume --all');
    expect(await check('held')).toMatchObject(heldFor('freeze'));
    await run('resume held');
    expect(cluster.get('catalogsources', 'olm', 'held').metadata.annotations ?? {}).toEqual({});
    expect((await run('sync held')).output.items).toMatchObject([{ action: 'rolled' }]);
  });

  test.each([
    ['unpin', 'pinned'],
    ['release', 'adopted'],
  ])('%s puts the catalog back as it was', async (verb, name) => {
    const { cluster, registry, run } = await restore(release);
    cluster.paused.clear();
    expect((await run(`${verb} ${name}`)).status).toBe(0);

    const { metadata, spec } = cluster.get('catalogsources', 'olm', name);
    expect(metadata.annotations ?? {}).toEqual({});
    expect(spec).toEqual({
      sourceType: 'grpc',
      image: `${registry.host}/index:${name}`,
      updateStrategy: { registryPoll: { interval: '240m' } },
    });
  });
});

test.each(RELEASES)('the worker runs the jobs that %s left in the queue', async (release) => {
  const stage = await startStage(TODAY);
  onTestFinished(() => stage.stop());
  const triggers = [];
  for (const { group, body } of Object.values(recorded(release, 'lambda')).flatMap((step) => step.messages ?? [])) {
    // A stale tick is dropped, so the job's time becomes the present.
    const job = JSON.stringify(body).replace(/\b\d{13}\b/, Date.now());
    const { response, log } = await stage.invoke('worker', { Records: [stage.aws.record(group, job)] });
    expect(response).toEqual({ batchItemFailures: [] });
    triggers.push(...log.filter(({ ok }) => ok).map(({ trigger }) => trigger));
  }
  expect(triggers).toEqual(['schedule', 'webhook:generic', 'manual']);
  expect(stage.aws.queues[DEAD_LETTERS]).toEqual([]);
});
