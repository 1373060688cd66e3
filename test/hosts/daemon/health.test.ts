import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { getTasks } from 'node-cron';
import { expect, onTestFinished, test, vi } from 'vitest';
import { systemClock as clock } from '../../../lib/base/clock.ts';
import { HOUR, MINUTE } from '../../../lib/base/time.ts';
import { STALLED_MS, startDaemon } from '../../../lib/hosts/daemon/daemon.ts';
import { RARELY, SECRET } from './daemon-process.ts';
import { heldFleet } from './held-fleet.ts';

const WELL = [200, 'ok\n'];
const STOPPED = [503, expect.stringMatching(/^Passes on c have stopped\. A pass has been due for \d+m/)];
const advance = (ms) => vi.advanceTimersByTimeAsync(ms);

/** The real daemon and schedule on fake timers, in its first pass. */
async function started(schedule = '* * * * *') {
  vi.useFakeTimers({ now: Date.parse('2030-01-01T00:00:20Z'), toFake: ['Date', 'setTimeout', 'clearTimeout'] });
  const { fleet, passes } = heldFleet();
  const log = [];
  const logTo = { write: (line) => log.push(JSON.parse(line)) };
  const main = { host: '127.0.0.1', port: 0 };
  const daemon = await startDaemon({ fleet, selection: {}, schedule, main, secret: SECRET, clock, logTo });
  onTestFinished(async () => {
    const stopped = daemon.stop();
    for (const pass of passes) await pass.end();
    await stopped;
    vi.useRealTimers();
  });
  await advance(0);
  return {
    passes,
    logged: (event) => log.filter((line) => line.event === event),
    async health() {
      const [answer] = await once(get(`${daemon.url}/healthz`, { agent: false }), 'response');
      return [answer.statusCode, await text(answer)];
    },
    hook: () =>
      fetch(`${daemon.url}/hooks/generic?token=${SECRET}`, { method: 'POST', body: '{"image":"r.test/a:1"}' }),
  };
}

test.each(['* * * * *', RARELY[1]])('on the schedule %s, it fails while no pass ends, and says why', async (cron) => {
  const { passes, health, logged } = await started(cron);
  await advance(STALLED_MS - MINUTE);
  expect(await health()).toEqual(WELL);

  await advance(2 * MINUTE);
  expect([await health(), await health()]).toEqual([STOPPED, STOPPED]);
  expect(logged('server.unhealthy')).toMatchObject([{ message: STOPPED[1] }]);

  await passes[0].end();
  expect(await health()).toEqual(WELL);
});

test('pushes that get through do not hide that scheduled passes have stopped', async () => {
  const { passes, health, hook } = await started();
  await advance(2 * STALLED_MS);

  await hook();
  await advance(100);
  expect(passes.at(-1).job.kind).toBe('push');
  await passes.at(-1).end();

  expect(await health()).toEqual(STOPPED);
});

test('an unreachable cluster is healthy, however slowly its passes fail', async () => {
  const { passes, health } = await started();
  for (let n = 0; n < 12; n++) {
    await advance(5 * MINUTE);
    expect(await health()).toEqual(WELL);
    for (const pass of passes.splice(0)) await pass.end({ ok: false });
  }
});

test('it is healthy between the ticks of a rare schedule, and fails once a tick has not come', async () => {
  const { passes, health } = await started('0 */6 * * *');
  await passes[0].end();
  for (let hour = 0; hour < 13; hour++) {
    await advance(HOUR);
    await passes.at(-1).end();
    expect(await health()).toEqual(WELL);
  }
  expect(passes.map(({ job }) => job.trigger ?? job.kind)).toEqual(['start', 'tick', 'tick']);

  for (const task of getTasks().values()) await task.stop();
  await advance(7 * HOUR);

  expect(await health()).toEqual([503, expect.stringContaining('The schedule has stopped')]);
});
