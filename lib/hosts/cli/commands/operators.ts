import { listOperators } from '../../../adapters/kube/operators.ts';
import { systemClock } from '../../../base/clock.ts';
import { capitalised, oneLine } from '../../../base/text.ts';
import { MINUTE } from '../../../base/time.ts';
import { type PendingUpgrade, pendingUpgradeOf, plannedFor } from '../../../domain/approval/pending.ts';
import { operatorPolicy } from '../../../domain/approval/policy.ts';
import type { OpenShiftMinor } from '../../../domain/catalog/max-openshift.ts';
import { isInScope } from '../../../domain/evidence/record.ts';
import { AWAITS_APPROVAL, clauseOn, keyOf, type Operator } from '../../../domain/health/operator.ts';
import type { ResolverCsv } from '../../../domain/resolution/objects.ts';
import { keepingAll } from '../../../tools/readiness/catalogs.ts';
import { readinessOn } from '../../../tools/readiness/cluster.ts';
import { aimAt } from '../aim.ts';
import { connect, onEachCluster } from '../connect.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { warnOfMissingNamespace } from '../namespace.ts';
import { lookAtPlans } from '../operator-target.ts';
import { render, type Terminal } from '../terminal.ts';
import { type OperatorItem, operatorTable } from '../views/operators.ts';
import { readinessTable } from '../views/readiness.ts';

interface OperatorsFlags extends ClusterFlags {
  readyFor?: OpenShiftMinor;
}

export async function operators(flags: OperatorsFlags, terminal: Terminal): Promise<ExitStatus> {
  const { clock = systemClock } = terminal;
  const fleet = connect(flags, terminal.env, clock);
  const { readyFor: target, namespace } = flags;
  const question = target && { target, namespace, reads: keepingAll(fleet.reads) };
  let leftOut = false;
  const awaitingApproval = new Set<OperatorItem>();
  const { results, complete } = await onEachCluster(fleet, terminal, async (cluster): Promise<OperatorItem[]> => {
    const prefix = fleet.config.clusters.length > 1 ? `${cluster.name}: ` : '';
    const warn = (text: string): void => terminal.err(`warning: ${oneLine(prefix + text, 2000)}\n`);
    const all = await listOperators(fleet.api(cluster.name), clock.now(), namespace, (text) => {
      leftOut = true;
      warn(text);
    });
    const own = all.filter((operator) => isInScope(cluster.namespaces ?? [], operator));
    const { plans = [], fault } = own.some(plannedFor)
      ? await lookAtPlans(fleet, cluster.name, clock.now() + MINUTE)
      : {};
    for (const operator of own) {
      const { problem } = operatorPolicy(operator, { maxMode: cluster.mode }, undefined, clock.now());
      if (problem) warn(`Nothing is approved for the Subscription ${keyOf(operator)}. ${problem}`);
    }
    const answers = question && (await readinessOn(fleet, cluster, all, question, warn));
    leftOut ||= answers?.complete === false;
    return [
      ...own.map((operator) => {
        const item = {
          ...itemOf(cluster.name, operator, pendingUpgradeOf(operator, plans, fault)),
          ...answers?.operators.get(operator),
        };
        if (operator.installed && operator.doing === AWAITS_APPROVAL) awaitingApproval.add(item);
        return item;
      }),
      ...(answers?.unowned ?? []).map(({ csv, readiness }) => ({ ...itemOfCsv(cluster.name, csv), ...readiness })),
    ];
  });
  const items = results.flat();
  const mayBeMistyped = complete && items.length === 0 && (await warnOfMissingNamespace(fleet, namespace, terminal));
  const flagsFor = (cluster: string): string[] =>
    fleet.config.clusters
      .filter(({ name }) => name === cluster)
      .flatMap((one) => aimAt(one, flags, terminal.env).poller);
  const forPeople = (): string => {
    const severalClusters = fleet.config.clusters.length > 1;
    if (items.length > 0 && target)
      return readinessTable(items, target, { severalClusters, complete: complete && !leftOut });
    if (items.length > 0) return operatorTable(items, severalClusters, awaitingApproval, flagsFor);
    if (complete && !leftOut)
      terminal.err(
        `There are no Subscriptions or ClusterExtensions${flags.namespace ? ` in namespace ${flags.namespace}` : ''}.\n`,
      );
    return '';
  };
  terminal.out(render(flags.output, { items }, forPeople));
  if (!complete) return EXIT.unchecked;
  if (target) {
    if (leftOut || mayBeMistyped || items.some(({ ready }) => ready === null)) return EXIT.unchecked;
    return items.every(({ ready }) => ready) ? EXIT.clear : EXIT.waiting;
  }
  return items.some(({ health }) => health === 'failed') ? EXIT.waiting : EXIT.clear;
}

function itemOf(cluster: string, operator: Operator, upgrade: PendingUpgrade): OperatorItem {
  const { kind, namespace, installNamespace, name, channel, installed, catalogs, health, deprecated } = operator;
  const clauses = [
    health === 'healthy' || (upgrade.pending && operator.paused)
      ? null
      : clauseOn({ ...operator, name: 'the operator' }),
    deprecated && `the operator is deprecated: ${deprecated.replace(/\.$/, '')}`,
  ];
  const { pending, waitingFor, approvesAt } = upgrade;
  const when =
    approvesAt && !waitingFor?.includes(approvesAt) ? ` The upgrade can be approved from ${approvesAt}.` : '';
  // `waitingFor` comes last and gets no full stop, because it may end with a command.
  const sentences = [
    ...clauses.map((clause) => clause && `${capitalised(clause)}.`),
    pending && `${pending} awaits approval.${when} Waiting for: ${waitingFor}`,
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

function itemOfCsv(cluster: string, { metadata: { namespace, name }, offer, phase }: ResolverCsv): OperatorItem {
  return {
    cluster,
    kind: 'ClusterServiceVersion',
    namespace,
    installNamespace: namespace,
    name,
    package: offer.package,
    channel: null,
    installed: { name, version: offer.version },
    catalog: null,
    catalogs: [],
    health: phase === 'Succeeded' ? 'healthy' : phase === 'Failed' ? 'failed' : 'settling',
    deprecated: null,
    pending: null,
    waitingFor: null,
    approvesAt: null,
    message: null,
  };
}
