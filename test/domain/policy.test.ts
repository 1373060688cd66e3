import { expect, test } from 'vitest';
import { parseDelay } from '../../lib/base/time.ts';
import { policyInForce } from '../../lib/domain/policy/policy.ts';
import { parseInterval } from '../../lib/domain/policy/settings.ts';
import { parseWindow } from '../../lib/domain/policy/window.ts';

const NOW = Date.parse('2030-01-01T00:00:00Z');

function policy({ poll, maxMode = 'roll', ...stated }) {
  const annotations = Object.fromEntries(Object.entries(stated).map(([key, text]) => [`catalog-poller/${key}`, text]));
  const spec = { updateStrategy: poll && { registryPoll: { interval: poll } } };
  return policyInForce({ metadata: { annotations }, spec }, { maxMode }, null, NOW);
}

test.each([
  [{}, { mode: 'observe', strategy: 'surge', intervalMs: 300_000, hold: null }],
  [{ poll: '240m' }, { mode: 'roll', intervalMs: 300_000 }],
  [{ poll: '2m' }, { intervalMs: 120_000 }],
  [{ poll: '10s' }, { intervalMs: 60_000 }],
  [{ poll: 'often' }, { intervalMs: 300_000 }],
  [{ poll: '2m', interval: '1h' }, { intervalMs: 3_600_000 }],
  [{ mode: 'roll\n' }, { mode: 'roll' }],
  [
    { mode: 'roll', maxMode: 'observe' },
    { mode: 'observe', mayWrite: false },
  ],
  [{ mode: 'ignore', maxMode: 'observe' }, { mode: 'ignore' }],
  [{ hold: '' }, { hold: 'it is on hold' }],
  [{ hold: 'audit', 'hold-until': '2030-01-01T00:30:00+01:00' }, { hold: null }],
  [{ 'hold-until': '2030-01-02T00:00:00Z' }, { hold: 'it is on hold until 2030-01-02T00:00:00Z' }],
])('%j gives %j', (input, expected) => {
  expect(policy(input)).toMatchObject({ ...expected, problem: null });
});

test.each([
  ['mode', 'rol', 'one of ignore, observe, roll'],
  ['strategy', 'Surge', 'one of surge, olm, recreate'],
  ['interval', '30s', 'shortest interval, 1m'],
  ['hold-until', 'tomorrow', 'RFC 3339'],
])('%s=%s is a problem that names the annotation', (key, text, advice) => {
  expect(policy({ poll: '10m', [key]: text }).problem).toMatch(new RegExp(`catalog-poller/${key}: .*${advice}`));
});

test.each([
  ['interval', parseInterval],
  ['delay', parseDelay],
  ['window', (length) => parseWindow(`0 22 * * 6; ${length}; UTC`)],
])('a wrong %s is advised only values that it takes', (_, parse) => {
  for (const text of ['5', '59', '60', '0.5', '00', '0d', '2d', '999999999', '1 m', '5x']) {
    let advice = '';
    try {
      parse(text);
    } catch (error) {
      advice = error.message.split('write ')[1];
    }
    const values = advice.match(/\d[\d.hms]*[hms]/g);
    expect(values, text).not.toBeNull();
    for (const value of values) expect(() => parse(value), `${text}: ${value}`).not.toThrow();
  }
});
