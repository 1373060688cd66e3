import type { ClusterConfig } from '../../../adapters/config/schema.ts';
import { callerOf } from '../../../adapters/kube/caller.ts';
import { annotateSubscription } from '../../../adapters/kube/subscriptions.ts';
import { systemClock } from '../../../base/clock.ts';
import { PollerError } from '../../../base/errors.ts';
import { firstFew } from '../../../base/lists.ts';
import { oneLine, quoted } from '../../../base/text.ts';
import { MINUTE, timestamp } from '../../../base/time.ts';
import type { VersionApproval } from '../../../domain/approval/note.ts';
import { plannedFor } from '../../../domain/approval/pending.ts';
import { hasReached } from '../../../domain/approval/situation.ts';
import { parseVersion } from '../../../domain/catalog/version.ts';
import { keyOf, type Operator } from '../../../domain/health/operator.ts';
import type { PlanRecord } from '../../../domain/record/records.ts';
import { commandFor } from '../aim.ts';
import { connect, onEachCluster, requireNamedClusters } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { lookAtPlans, noSuchOperator, subscribedTo } from '../operator-target.ts';
import { render, type Terminal } from '../terminal.ts';

/**
 * Records a person's approval on the Subscription. A later pass approves the InstallPlan, once the other controls allow
 * it.
 */
export async function approveOperator(
  packageName: string,
  given: string | undefined,
  { reason, now }: { reason: string | null; now: boolean },
  flags: ClusterFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const { clock = systemClock } = terminal;
  const { namespace } = flags;
  const fleet = connect(flags, terminal.env, clock);
  const find = (cluster: ClusterConfig): Promise<Operator[]> =>
    subscribedTo(fleet, cluster, packageName, { namespace, now: clock.now() });
  await requireNamedClusters(fleet, flags, { package: packageName, isOn: async (one) => (await find(one)).length > 0 });
  const { results, complete } = await onEachCluster(fleet, terminal, async (settings) => {
    const cluster = settings.name;
    const api = fleet.api(cluster);
    const operator = theOnly(await find(settings));
    if (!operator) return [];
    const version = versionToApprove(operator, given);
    const by = await callerOf(api);
    const approval: VersionApproval = { version, at: timestamp(clock.now()), by, reason, now };
    await annotateSubscription(api, operator, { approval: JSON.stringify(approval) });
    if (!by)
      terminal.err(`warning: The API server of ${cluster} won't say who you are, so the approval names nobody.\n`);

    const { plans, fault } = await lookAtPlans(fleet, cluster, clock.now() + (now ? 0 : MINUTE));
    const plan = plans.find((one) => one.namespace === operator.namespace);
    for (const gain of plan?.gainsAdmin ?? [])
      terminal.err(
        `warning: An upgrade that the catalog offers on ${cluster} gains admin rights: ${oneLine(gain, 1000)}.\n`,
      );
    const approved = `Approved ${packageName} ${version} for the Subscription ${keyOf(operator)} on ${cluster}.`;
    const message = oneLine(
      `${approved} ${whatNext(plan, fault, commandFor(settings, flags, terminal.env, 'sync'))}`,
      4000,
    );
    const { kind, name } = operator;
    return [
      {
        cluster,
        kind,
        namespace: operator.namespace,
        name,
        package: packageName,
        approved: version,
        by,
        reason,
        now,
        message,
      },
    ];
  });
  const items = results.flat();
  if (complete && items.length === 0) throw noSuchOperator(packageName, namespace);
  terminal.out(render(flags.output, { items }, () => items.map(({ message }) => `${message}\n`).join('')));
  return complete ? EXIT.clear : EXIT.unchecked;
}

function theOnly(operators: Operator[]): Operator | undefined {
  if (operators.length < 2) return operators[0];
  const namespaces = firstFew(
    operators.map(({ namespace }) => namespace),
    10,
  );
  throw new PollerError(
    'usage',
    `Nothing was approved, because the package is subscribed to in several namespaces: ${namespaces}. Name one with -n.`,
  );
}

/**
 * Returns the version that the user means, or throws if it can't be approved. `given` is a version, with or without a
 * leading v, or the name of the CSV that awaits approval.
 */
function versionToApprove(operator: Operator, given: string | undefined): string {
  const { package: name, planning, installed } = operator;
  if (!planning?.needsApproval && !plannedFor(operator)) {
    const why = `the Subscription ${keyOf(operator)} is Automatic, so OLM upgrades it without asking`;
    throw new PollerError(
      'usage',
      `Nothing was approved, because ${why}. To control its upgrades, set its spec.installPlanApproval to Manual.`,
    );
  }
  const planned = plannedFor(operator);
  const version = planned && given === planned.name ? planned.version || planned.name : given?.replace(/^v/, '');
  if (!version || !(parseVersion(version) || version === planned?.name)) {
    const wrong =
      given === undefined ? 'Name the version to approve' : `${quoted(given)} is not a whole version such as 1.4.2`;
    const hint = planned ? ` The version that awaits approval is ${quoted(planned.version || planned.name)}.` : '';
    throw new PollerError('usage', `${wrong}.${hint}`);
  }
  if (installed && hasReached(installed, version)) {
    const why = `${name} is on ${installed.version} already, and OLM never downgrades an operator`;
    throw new PollerError('usage', `Nothing was approved, because ${why}. Name a later version.`);
  }
  return version;
}

function whatNext(plan: PlanRecord | undefined, fault: string | undefined, sync: string): string {
  if (plan?.action === 'would-approve')
    return `The next check approves the plan ${plan.name}. To check now, run: ${sync}`;
  if (plan) return plan.message;
  if (fault)
    return `The poller approves the plan once the other controls allow it. This command could not check those controls. ${fault}`;
  return 'No plan awaits approval now. The approval applies when OLM makes a plan for that version.';
}
