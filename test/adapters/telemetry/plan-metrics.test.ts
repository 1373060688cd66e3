import { expect, test } from 'vitest';
import { monitored } from './story.ts';

const GAUGES = ['plans_pending', 'plans_stuck', 'plans_stuck_age_seconds'];
const declared = (line) => line._aws?.CloudWatchMetrics.flatMap(({ Metrics }) => Metrics) ?? [];
const ofPlans = (line) =>
  Object.fromEntries(declared(line).flatMap(({ Name }) => (Name.includes('Plan') ? [[Name, line[Name]]] : [])));

test('figures that are not known are left out or kept, and are never zero', async () => {
  const world = await monitored();
  const gauges = async () => (await Promise.all(GAUGES.map(world.values))).flat();
  expect(ofPlans(await world.checkWithPlans(null, null, null))).toEqual({});
  expect(await gauges()).toEqual([]);

  const line = await world.checkWithPlans(3, 2, 90_000);
  expect(ofPlans(line)).toEqual({ PendingPlans: 3, StuckPlans: 2, StuckPlanSeconds: 90_000 });
  expect(declared(line)).toContainEqual({ Name: 'StuckPlanSeconds', Unit: 'Seconds' });
  expect(await gauges()).toEqual([3, 2, 90_000]);

  expect(ofPlans(await world.checkWithPlans(4, null, null))).toEqual({ PendingPlans: 4 });
  expect(await gauges()).toEqual([4, 2, 90_000]);

  expect(ofPlans(await world.checkWithPlans(1, 0, null))).toEqual({
    PendingPlans: 1,
    StuckPlans: 0,
    StuckPlanSeconds: 0,
  });
  expect(await gauges()).toEqual([1, 0, 0]);
});

test('only a plan that was approved counts as an approval', async () => {
  const world = await monitored();
  await world.check();
  for (const action of ['waiting', 'would-approve', 'would-delete', 'deleted', 'failed'])
    expect(ofPlans(world.reportPlan({ action }))).toEqual({});
  expect(await world.values('plans_approved_total')).toEqual([0]);

  expect(ofPlans(world.reportPlan({ action: 'approved' }))).toEqual({ PlansApproved: 1 });
  expect(await world.values('plans_approved_total')).toEqual([1]);
});

test.each([
  [{ action: 'failed', unchecked: 'after' }, 'error'],
  [{ unchecked: 'after' }, 'warn'],
  [{ heldBy: 'after' }, 'info'],
  [{ action: 'approved' }, 'info'],
])('a plan with %j is logged as %s', async (fields, level) => {
  expect((await monitored()).reportPlan(fields).level).toBe(level);
});
