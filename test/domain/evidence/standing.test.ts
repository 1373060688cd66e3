import { expect, test } from 'vitest';
import { judgeUpgrade } from '../../../lib/domain/evidence/judge-version.ts';
import { evidenceStanding } from '../../../lib/domain/evidence/standing.ts';

const NOW = Date.parse('2030-01-01T00:00:00Z');
const MINUTE = 60_000;

function soakingOn(cluster, minutes) {
  const record = { uid: 'a', version: '1.1.0', healthyMs: minutes * MINUTE, countedUntil: new Date(NOW).toISOString() };
  const operator = { uid: 'a', versions: [{ phase: 'installed', healthy: [{ until: NOW }] }] };
  return {
    cluster,
    records: new Map([['widget', [record]]]),
    operators: new Map([['widget', [operator]]]),
    checksFor: () => [],
    rolledAt: [],
  };
}

test('a version that soaks on several clusters is named once', () => {
  const path = [{ name: 'widget.v1.1.0', version: '1.1.0' }];
  const upstreams = [soakingOn('eu', 2), soakingOn('us', 10)];
  const judged = judgeUpgrade(
    { package: 'widget', channel: '', from: 'widget.v1.0.0', path },
    { upstreams, earlier: [], remembered: [], soakMs: 60 * MINUTE, now: NOW },
  );
  expect(evidenceStanding(judged)).toEqual({
    status: 'soaking',
    text: 'Waiting for widget 1.1.0, which has 58m of soak left on eu, and 50m on us.',
    until: NOW + 58 * MINUTE,
  });
});

test('a version that is down after a failure is not said to have some soak left', () => {
  const staging = soakingOn('staging', 2);
  staging.records.get('widget')[0].failure = { at: new Date(NOW).toISOString(), cause: 'it crashes' };
  staging.operators.set('widget', [{ uid: 'a', doing: 'failed', versions: [] }]);
  const judged = judgeUpgrade(
    { package: 'widget', channel: '', from: 'widget.v1.0.0', path: [{ name: 'widget.v1.1.0', version: '1.1.0' }] },
    { upstreams: [staging], earlier: [], remembered: [], soakMs: 60 * MINUTE, now: NOW },
  );
  expect(evidenceStanding(judged)).toEqual({
    status: 'failed',
    text: 'Waiting for widget 1.1.0, which failed on staging (it crashes).',
    until: undefined,
  });
});
