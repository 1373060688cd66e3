import { expect, test } from 'vitest';
import { expectOnePod, expectServedThroughout, onStage, scenario } from './world/scenario.ts';
import { ROLE } from './world/stage.ts';

async function fallBehind(stage) {
  const { pod } = await stage.serveV1();
  await stage.push(stage.image('v2'));
  return pod;
}

async function expectNextPassSettles(stage) {
  const sync = await stage.sync();
  expect(sync.of('main')).toMatchObject({ verdict: 'in-sync', serving: true });
  expect(sync.code).toBe(0);
  await expectOnePod(stage);
  expect(await stage.podsStarted()).toBe(1);
}

/** Syncs, and runs `interfere` just after the write that first gives a pod this role. */
async function syncInterfering(stage, role, interfere) {
  let done = false;
  await stage.syncStepwise(async ({ object }) => {
    if (done || object.metadata?.labels?.[ROLE] !== role) return;
    done = true;
    await interfere();
  });
  expect(done, `a pod became ${role}`).toBe(true);
}

/** False if the roll needed fewer than `n` writes. */
async function killAfterWrite(stage, n) {
  await fallBehind(stage);
  const probe = stage.probe();
  let writes = 0;
  const first = await stage.syncStepwise(({ method, path }, kill) => {
    if (++writes !== n) return;
    kill();
    stage.transcript.push(`kill -9 after write ${n}: ${method} ${path}`);
  });
  if (writes < n) expect(first.of('main').action).toBe('rolled');
  else expect(first.killedBy).toBe('SIGKILL');

  await expectNextPassSettles(stage);
  await expectServedThroughout(probe, ['v1', 'v2']);
  expect(await stage.history()).toMatchObject([{ outcome: 'rolled', closedAt: expect.any(String) }]);
  return writes >= n;
}

test('after kill -9 at any write, the next pass leaves one serving pod and no leftover', async () => {
  const killed = [];
  let next = 1;
  let outlasted = false;
  // Counts up until a roll ends before its kill, so that a write added to the product is covered too.
  async function lane() {
    while (!outlasted) {
      const n = next++;
      if (await onStage((stage) => killAfterWrite(stage, n))) killed.push(n);
      else outlasted = true;
    }
  }
  const lanes = await Promise.allSettled(Array.from({ length: 7 }, lane));

  expect(lanes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([]);
  expect(killed.length, 'create, promote, retire and delete').toBeGreaterThanOrEqual(4);
  console.log(`sync was killed after each of its ${killed.length} writes.`);
}, 600_000);

scenario('three syncs at once start one pod and leave one', async (stage) => {
  await fallBehind(stage);
  const probe = stage.probe();

  const syncs = await Promise.all([stage.sync(), stage.sync(), stage.sync()]);

  expect(syncs.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(syncs.map((sync) => sync.of('main').action)).toContain('rolled');
  await expectNextPassSettles(stage);
  await expectServedThroughout(probe, ['v1', 'v2']);
  expect(await stage.history()).toMatchObject([{ outcome: 'rolled', attempts: 1 }]);
});

scenario('the new pod stays when the old one is evicted just after promotion', async (stage) => {
  const { name } = (await fallBehind(stage)).metadata;
  const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } };

  await syncInterfering(stage, 'promoted', () => stage.kube.create(`${stage.core}/pods/${name}/eviction`, eviction));

  await expectNextPassSettles(stage);
  expect(await stage.untilServing()).toBe('v2');
});

for (const role of ['candidate', 'promoted', 'retiring']) {
  scenario(`a roll ends well when its state object is deleted as a pod becomes ${role}`, async (stage) => {
    await stage.serveV1();
    await stage.sync();
    await stage.push(stage.image('v2'));
    const probe = stage.probe();

    await syncInterfering(stage, role, async () => {
      const [{ metadata }] = await stage.stateObjects();
      await stage.kube.remove(`/api/v1/namespaces/${metadata.namespace}/configmaps/${metadata.name}`);
    });

    await expectNextPassSettles(stage);
    await expectServedThroughout(probe, ['v1', 'v2']);
    expect(await stage.stateObjects()).toHaveLength(1);
  });
}
