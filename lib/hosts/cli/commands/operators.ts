import { listOperators } from '../../../adapters/kube/operators.ts';
import { systemClock } from '../../../base/clock.ts';
import { capitalised, oneLine } from '../../../base/text.ts';
import { MINUTE } from '../../../base/time.ts';
import { type PendingUpgrade, pendingUpgradeOf, plannedFor } from '../../../domain/approval/pending.ts';
import { operatorPolicy } from '../../../domain/approval/policy.ts';
import { isInScope } from '../../../domain/evidence/record.ts';
import { clauseOn, keyOf, type Operator } from '../../../domain/health/operator.ts';
import { connect, onEachCluster } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { tellMissingNamespace } from '../namespace.ts';
import { lookAtPlans } from '../operator-target.ts';
import { render, type Terminal } from '../terminal.ts';
import { type OperatorItem, operatorTable } from '../views/operators.ts';

export async function operators(flags: ClusterFlags, terminal: Terminal): Promise<ExitStatus> {
  const { clock = systemClock } = terminal;
  const fleet = connect(flags, terminal.env, clock);
  const { results, complete } = await onEachCluster(fleet, terminal, async (cluster) => {
    const prefix = fleet.config.clusters.length > 1 ? `${cluster.name}: ` : '';
    const warn = (text: string): void => terminal.err(`warning: ${oneLine(prefix + text, 2000)}\n`);
    const all = await listOperators(fleet.api(cluster.name), clock.now(), flags.namespace, warn);
    const own = all.filter((operator) => isInScope(cluster.namespaces ?? [], operator));
    const { plans = [], fault } = own.some(plannedFor)
      ? await lookAtPlans(fleet, cluster.name, clock.now() + MINUTE)
      : {};
    for (const operator of own) {
      const { problem } = operatorPolicy(operator, { maxMode: cluster.mode }, undefined, clock.now());
      if (problem) warn(`Nothing is approved for the Subscription ${keyOf(operator)}. ${problem}`);
    }
    return own.map((operator) => itemOf(cluster.name, operator, pendingUpgradeOf(operator, plans, fault)));
  });
  const items = results.flat();
  if (complete && items.length === 0) await tellMissingNamespace(fleet, flags.namespace, terminal);
  const forPeople = (): string => {
    if (items.length > 0) return operatorTable(items, fleet.config.clusters.length > 1);
    if (complete)
      terminal.err(
        `There are no Subscriptions or ClusterExtensions${flags.namespace ? ` in namespace ${flags.namespace}` : ''}.\n`,
      );
    return '';
  };
  terminal.out(render(flags.output, { items }, forPeople));
  if (!complete) return EXIT.unchecked;
  return items.some(({ health }) => health === 'failed') ? EXIT.waiting : EXIT.clear;
}

function itemOf(cluster: string, operator: Operator, upgrade: PendingUpgrade): OperatorItem {
  const { kind, namespace, installNamespace, name, channel, installed, catalogs, health, deprecated } = operator;
  const clauses = [
    health === 'healthy' || (upgrade.pending && operator.paused) ? null : clauseOn({ ...operator, name: 'it' }),
    deprecated && `it is deprecated: ${deprecated.replace(/\.$/, '')}`,
  ];
  const standing = clauses.filter(Boolean).join('; ');
  const { pending, waitingFor, approvesAt } = upgrade;
  const when = approvesAt && !waitingFor?.includes(approvesAt) ? `. It can be approved from ${approvesAt}` : '';
  // No full stop follows `waitingFor`, since it may end with a command.
  const sentences = [
    standing && `${capitalised(standing)}.`,
    pending && `${pending} awaits approval. Waiting for: ${waitingFor}${when}`,
  ];
  return {
    cluster,
    kind,
    namespace,
    installNamespace,
    name,
    package: operator.package,
    channel,
    installed,
    catalog: catalogs.length === 1 ? (catalogs[0] ?? null) : null,
    catalogs,
    health,
    deprecated,
    ...upgrade,
    message: sentences.filter(Boolean).join(' ') || null,
  };
}
