import { annotateSubscription } from '../../../adapters/kube/subscriptions.ts';
import { systemClock } from '../../../base/clock.ts';
import { oneLine } from '../../../base/text.ts';
import { operatorPolicy } from '../../../domain/approval/policy.ts';
import { keyOf, type Operator } from '../../../domain/health/operator.ts';
import { type Hold, holdInEffect } from '../../../domain/policy/settings.ts';
import { connect, onEachCluster } from '../connect.ts';
import { deniedHold } from '../denied-hold.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { noSuchOperator, subscribedTo } from '../operator-target.ts';
import { render, type Terminal } from '../terminal.ts';

/** Sets the hold on every Subscription of a package. If `hold` is null, lifts the hold instead. */
export async function holdOperator(
  packageName: string,
  hold: Hold | null,
  flags: ClusterFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const { clock = systemClock } = terminal;
  const fleet = connect(flags, terminal.env, clock);
  const { reason = null, until = null } = hold ?? {};
  const warn = (text: string): void => terminal.err(`warning: ${oneLine(text, 2000)}\n`);
  const { results, complete } = await onEachCluster(fleet, terminal, async (settings) => {
    const cluster = settings.name;
    const now = clock.now();
    const operators = await subscribedTo(fleet, settings, packageName, { namespace: flags.namespace, now });
    const changes = operators.map(async (operator) => {
      const { kind, namespace, name, planning } = operator;
      const wasHeld = ['catalog-poller/hold', 'catalog-poller/hold-until'].some(
        (key) => key in (planning?.annotations ?? {}),
      );
      if (hold || wasHeld)
        await annotateSubscription(fleet.api(cluster), operator, { hold: reason, 'hold-until': until }).catch(
          deniedHold(fleet.api(cluster), `the Subscription ${keyOf(operator)}`),
        );
      const subject = `${packageName} (${keyOf(operator)} on ${cluster})`;
      const caveat = hold && whyUnenforced(operator);
      if (caveat) warn(`The hold on ${subject} ${caveat}`);
      const configured = operatorPolicy(
        { ...operator, planning: undefined },
        fleet.governance(cluster),
        undefined,
        now,
      ).hold;
      if (!hold && configured)
        warn(`By the config file, ${configured} on ${cluster}. To lift that hold, remove it from the config file.`);
      const state = hold ? holdInEffect(subject, hold, 0) : `${subject} ${wasHeld ? 'is resumed' : 'was not on hold'}`;
      const enforced = planning?.needsApproval ?? false;
      const message = `${state}${hold && !enforced ? ", but the hold can't be enforced" : ''}.`;
      return {
        cluster,
        kind,
        namespace,
        name,
        package: packageName,
        held: hold !== null,
        enforced,
        reason,
        until,
        message,
      };
    });
    return Promise.all(changes);
  });
  const items = results.flat();
  if (complete && items.length === 0) throw noSuchOperator(packageName, flags.namespace);
  terminal.out(render(flags.output, { items }, () => items.map(({ message }) => `${message}\n`).join('')));
  return complete ? EXIT.clear : EXIT.unchecked;
}

/**
 * Says why a hold may not stop this operator's upgrades, in words that follow "The hold on the operator". Returns null
 * if the Subscription is Manual, because the hold then works.
 */
function whyUnenforced({ planning, catalogs }: Operator): string | null {
  if (planning?.manual) return null;
  const manual = "set the Subscription's spec.installPlanApproval to Manual";
  if (planning?.needsApproval)
    return `works only while another Subscription of its namespace is Manual, because its own Subscription is Automatic. To make the hold reliable, ${manual}.`;
  return `can't be enforced, because the Subscription is Automatic and OLM upgrades it without asking. Either ${manual}, or hold its catalog ${catalogs[0]} if that catalog is locked.`;
}
