import { CONFIG_MAPS, NAMESPACES } from '../../adapters/kube/resources.ts';
import { asPollerError, hasCode } from '../../base/errors.ts';
import { outcome, type PreflightOutcome } from '../../domain/preflight/items.ts';
import { subjectOf } from '../../domain/preflight/judge-rights.ts';
import { raiseQuota } from '../../domain/preflight/quota.ts';
import { type Need, rights } from '../../domain/preflight/rights.ts';
import type { Examination } from './examination.ts';

const PROBE = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'catalog-poller-preflight', labels: { 'catalog-poller/state': 'true' } },
};

/**
 * Reviews the rights on the state namespace, and then creates a ConfigMap there as a dry run. The dry run also shows
 * whether the namespace exists, even to an account that may not get namespaces.
 */
export async function checkState(examination: Examination, needs: [Need, ...Need[]]): Promise<PreflightOutcome[]> {
  const { api, remedies, reviews } = examination;
  const [need] = needs;
  const { namespace, lack, without } = need;
  const judged = await examination.judge(needs);
  const [verbs] = judged;
  const said = (result: PreflightOutcome['result'], message: string, remedy?: string): PreflightOutcome[] => [
    outcome('state', subjectOf(need), result, message, remedy),
  ];
  const absent = `There is no namespace ${namespace}.`;
  if (verbs?.remedy && (await examination.review(need)).denied.length > 0) {
    const exists = await examination.exists({ resource: NAMESPACES, name: namespace });
    if (exists) return judged;
    const message = exists === false ? `${absent} ${verbs.message}` : verbs.message;
    return said(verbs.result, message, `${remedies.namespace(namespace)}\n${verbs.remedy}`);
  }
  if (verbs?.result === 'unknown') return judged;
  try {
    await api.create({ resource: CONFIG_MAPS, namespace }, PROBE, { dryRun: true });
    return judged;
  } catch (thrown) {
    const { code, message } = asPollerError(thrown);
    // The API server reports a name that is already taken only after admission, so a conflict means that the ConfigMap
    // was admitted.
    if (code === 'conflict') return judged;
    if (hasCode(thrown, 'quota', 'refused', 'forbidden')) {
      const remedy = raiseQuota(message, namespace, remedies) ?? '# In the config file:\nstateNamespace: ANOTHER';
      const refused = `A new ConfigMap would be refused (${message}), and each catalog needs one. Without those ConfigMaps, ${without}.`;
      return said(lack, refused, remedy);
    }
    if (code !== 'not-found') return said('unknown', message);
    const makes = await Promise.all(rights('create', 'namespaces').map((right) => reviews.may(right, '')));
    return makes.every(Boolean)
      ? said('pass', `${absent} The account may create it, and will at its first write.`)
      : said(lack, `${absent} So ${without}.`, remedies.namespace(namespace));
  }
}
