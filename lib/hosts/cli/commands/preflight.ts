import { systemClock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { quoted } from '../../../base/text.ts';
import { type Account, serviceAccountOf } from '../../../domain/preflight/remedies.ts';
import { runPreflight } from '../../../reconcile/preflight/run.ts';
import { aimAt } from '../aim.ts';
import { type ConnectFlags, connect } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import { render, type Terminal } from '../terminal.ts';
import { preflightText } from '../views/preflight.ts';

export interface PreflightFlags extends ConnectFlags {
  timeout: number;
}

export async function preflight(flags: PreflightFlags, terminal: Terminal): Promise<ExitStatus> {
  const { env, clock = systemClock } = terminal;
  const account = impersonated(flags);
  const fleet = connect(flags, env, clock);
  const as = account && { account, caller: connect({ ...flags, as: undefined, asGroup: undefined }, env, clock) };
  const { clusters } = fleet.config;
  const results = await Promise.all(
    clusters.map(({ name }) =>
      runPreflight(fleet, name, {
        clock,
        as,
        timeoutMs: flags.timeout,
        selection: { namespace: flags.namespace },
        aim: (cluster) => aimAt(cluster, flags, env),
      }),
    ),
  );
  const items = results.flat();
  terminal.out(render(flags.output, { items }, () => preflightText(items, clusters.length > 1)));
  if (items.some(({ result }) => result === 'fail')) return EXIT.waiting;
  return items.some(({ result }) => result === 'unknown') ? EXIT.unchecked : EXIT.clear;
}

function impersonated({ as: user, asGroup: groups = [] }: PreflightFlags): Account | undefined {
  if (user === undefined) {
    if (groups.length > 0) throw new PollerError('usage', '--as-group needs --as. Pass --as with any user name.');
    return undefined;
  }
  // Refuse an empty name, which an unset shell variable gives. Preflight would otherwise test the caller's own, wider
  // rights.
  const bad = [user, ...groups].find((name) => name.trim() === '' || /\p{Cc}/u.test(name));
  if (bad !== undefined) throw new PollerError('usage', `${quoted(bad)} can't be impersonated. Name a user or group.`);
  if (user.startsWith('system:serviceaccount') && !serviceAccountOf(user))
    throw new PollerError(
      'usage',
      `${quoted(user)} names no service account. Write system:serviceaccount:NAMESPACE:NAME.`,
    );
  return { user, groups };
}
