import { expect, test } from 'vitest';
import { NO_CREDENTIALS } from '../../../lib/adapters/registry/credential.ts';
import { DIRECT } from '../../../lib/adapters/registry/network.ts';
import { SharedQuestions } from '../../../lib/adapters/registry/shared-questions.ts';

/** Two passes of one process. The registry answers each question with `answer(its number)`. */
function twoPasses(answer = async (n) => `digest ${n}`) {
  const shared = new SharedQuestions();
  let asked = 0;
  const open = ({ registry }) => ({ name: `${registry}/index`, digestOfTag: () => answer(++asked) });
  return [shared.join(open, 60_000), shared.join(open, 60_000)].map(
    (pass) =>
      ({ registry = 'a.example', keychain = NO_CREDENTIALS, network = DIRECT } = {}) =>
        pass.open({ registry }, keychain, network).digestOfTag('latest'),
  );
}

test('passes that want the same tag ask once', async () => {
  const [one, two] = twoPasses();
  expect(await Promise.all([one(), two()])).toEqual(['digest 1', 'digest 1']);
});

test.each([
  ['credentials', { keychain: { credentials: [{ username: 'u', password: 'p' }], problems: [] } }],
  ['mirrors', { registry: 'mirror.example' }],
  ['networks', { network: { ...DIRECT, insecure: ['a.example'] } }],
])('passes with different %s share nothing', async (_, other) => {
  const [one, two] = twoPasses();
  expect(new Set(await Promise.all([one(), two(other)])).size).toBe(2);
});

test('a question that is already on its way is not shared', async () => {
  let late = '';
  const [one, two] = twoPasses(async (n) => {
    if (n === 1) late = await two();
    return `digest ${n}`;
  });
  await Promise.all([one(), two()]);
  expect(late).toBe('digest 2');
});

test("one pass's failure is not another's", async () => {
  const [one, two] = twoPasses((n) => (n === 1 ? Promise.reject(new Error('cut off')) : Promise.resolve('digest')));
  expect(await Promise.all([one().catch(({ message }) => message), two()])).toEqual(['cut off', 'digest']);
});
