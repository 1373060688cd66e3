import { signaturesIn, signingKey } from '../../support/signatures.ts';
import { teamOf } from '../controls/team.ts';

export const [KEY, OTHER_KEY] = [signingKey(), signingKey()];
export const trusting = (...keys) => ({ signatures: keys.map(({ pem }) => ({ images: '*/index', key: pem })) });

/** A team whose cluster `prod` trusts KEY, and serves version 1, which is signed unless `signed` is false. */
export async function signedTeam({ prod = {}, before = {}, signed = true, ...options } = {}) {
  const settings = { ...before, prod: { ...trusting(KEY), ...prod } };
  const team = await teamOf(settings, { ...options, checked: false });
  const signatures = signaturesIn(team.registry);
  if (signed) signatures.sign(KEY, team.first);
  for (const name of Object.keys(settings)) await team.sync(name);
  return {
    ...team,
    ...signatures,
    settings,
    run: (...args) => team.withFile(settings, ...args),
    pushSigned: (...args) => signatures.sign(KEY, team.push(...args)),
  };
}
