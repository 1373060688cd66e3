import { expect, test } from 'vitest';
import { pod } from '../../lib/domain/olm/pod.ts';
import { troubleOf, waitingFor } from '../../lib/domain/olm/pod-trouble.ts';

const START = 'level=info msg="starting pprof endpoint"\n';
const lastState = { terminated: { exitCode: 1, reason: 'Error', message: `${START}level=fatal msg="bad; very"\n` } };
const podWith = (container, more = {}) => ({
  status: pod.shape.status.parse({
    phase: 'Running',
    containerStatuses: [{ name: 'server', restartCount: 1, lastState, ...container }],
    ...more,
  }),
});

test('a crash quotes its fatal line unchanged', () => {
  const looping = podWith({ state: { waiting: { reason: 'CrashLoopBackOff' } } });
  expect(waitingFor(looping)).toBe('container server exited with code 1 (bad; very)');
});

test("start-up lines don't hide that it ran out of memory", () => {
  const killed = podWith({ state: { terminated: { exitCode: 137, reason: 'OOMKilled', message: START } } });
  expect(waitingFor(killed)).toMatch(/^container server exited with code 137 \(OOMKilled: /);
});

test.each([
  [{ running: {} }, "the pod's probes have not passed"],
  [{ waiting: { reason: 'ErrImagePull', message: 'denied' } }, 'container server is in ErrImagePull (denied)'],
])('a crash before %j is past, and still fails a roll', (state, present) => {
  expect(waitingFor(podWith({ state }))).toBe(`${present} (earlier, container server exited with code 1: bad; very)`);
  expect(troubleOf(podWith({ state }))).toMatchObject({ code: 'crashed', passing: false });
});

test("an init container's past crash doesn't hide the server's present one", () => {
  const init = { name: 'copy', restartCount: 1, lastState, state: { terminated: { exitCode: 0 } } };
  const both = podWith({ state: { terminated: { exitCode: 3 } } }, { initContainerStatuses: [init] });
  expect(waitingFor(both)).toMatch(/^container server exited with code 3 \(earlier, container copy exited/);
});
