import { type EvidenceShard, EvidenceStore, shardNameOf } from '../adapters/kube/evidence-store.ts';
import { hasCode, messageOf } from '../base/errors.ts';
import { groupsOf } from '../base/lists.ts';
import { advanceEvidence, checksLacking, isNews, type OperatorsLook } from '../domain/evidence/advance.ts';
import { boundedEvidence, isInScope, operatorKey } from '../domain/evidence/record.ts';
import type { VerifyAnswer } from '../domain/evidence/verify-answer.ts';
import type { Operator } from '../domain/health/operator.ts';
import type { Pass } from './context.ts';

const ATTEMPTS = 4;

/**
 * Records the evidence for each operator version, from what this pass has read. A failure to record it delays no roll.
 */
export async function recordEvidence(pass: Pass): Promise<void> {
  try {
    for (const { look, shards, soaking } of await pass.operators.looks()) {
      if (!shards) continue;
      const answered = { ...look, answers: await askChecks(pass, soaking) };
      const byShard = new Map(
        groupsOf(look.operators, (one) => shardNameOf(one.package)).map((group) => [
          shardNameOf(group[0].package),
          group,
        ]),
      );
      for (const name of new Set([...shards.map((shard) => shard.name), ...byShard.keys()])) {
        const shard = shards.find((one) => one.name === name) ?? { name, resourceVersion: undefined, records: [] };
        await updateShard(pass, shard, { ...answered, operators: byShard.get(name) ?? [] });
      }
    }
  } catch (error) {
    // A caller that lacks this right can't write the state either, and `States` warns about that.
    if (!hasCode(error, 'forbidden'))
      pass.warn(`The evidence of this cluster's operators was not recorded. ${messageOf(error)}`);
  }
}

async function askChecks({ verifier, cluster }: Pass, soaking: Operator[]): Promise<Map<string, VerifyAnswer>> {
  const asked = soaking.flatMap((operator) => {
    const run = operator.versions.find(({ phase }) => phase === 'installed');
    if (!run || !verifier?.namesFor(operator.package).length) return [];
    const subject = { cluster, namespace: operator.installNamespace, package: operator.package, version: run.version };
    return verifier.ask(subject).then((answer): [string, VerifyAnswer] => [operatorKey(operator), answer]);
  });
  return new Map(await Promise.all(asked));
}

async function updateShard(
  { api, states, options, warn }: Pass,
  first: EvidenceShard,
  look: OperatorsLook,
): Promise<void> {
  const store = new EvidenceStore(api, states.namespace);
  const rules = options.evidence;
  for (let shard = first, attempt = 1; ; shard = await store.get(shard.name), attempt++) {
    const where = `${states.namespace}/${shard.name}`;
    if (shard.fault === 'newer-format')
      return warn(
        `The evidence ${where} is from a newer release, so the poller leaves it alone. Upgrade catalog-poller.`,
      );
    if (shard.fault) warn(`The evidence ${where} is corrupt, so the poller starts recording it again.`);
    const stored = shard.records;
    const next = advanceEvidence(stored, look, rules);
    const soaking = next.filter(
      (one) => !one.until && one.healthyMs < rules.soakMs && isInScope(rules.namespaces, one),
    );
    for (const check of soaking.flatMap((record) => checksLacking(record, rules)))
      warn(
        `This config file lacks the verify check ${check}, so this poller adds no time to a soak that needs the check. If you removed the check on purpose, run the sync command with --replace-controls.`,
      );
    if (!shard.fault && !next.some((record, index) => isNews(stored[index], record, rules.soakMs))) return;
    try {
      return await store.save(shard, boundedEvidence(next, look.at));
    } catch (error) {
      if (attempt === ATTEMPTS || !hasCode(error, 'conflict', 'not-found')) throw error;
    }
  }
}
