import type { KubeApi } from '../../adapters/kube/api.ts';
import { ServedStore, servedName } from '../../adapters/kube/served-store.ts';
import { asPollerError } from '../../base/errors.ts';
import type { Finding } from '../../domain/diagnosis/finding.ts';
import type { AnyObject } from '../../domain/diagnosis/objects.ts';
import type { Stretch } from '../../domain/state/served.ts';

/**
 * Reads the record of served digests, for each catalog that is used in a namespace with an error. A failure is only a
 * warning, because the diagnosis doesn't need the record.
 */
export async function readRolls(
  api: KubeApi,
  stateNamespace: string,
  objects: AnyObject[],
  findings: Finding[],
  say: (text: string) => void,
): Promise<Map<string, Stretch[]>> {
  const withErrors = new Set(
    findings.flatMap(({ severity, object }) => (severity === 'error' ? object.namespace : [])),
  );
  const wanted = new Set(
    objects.flatMap((one) =>
      one.kind === 'Subscription' && one.status.installedCSV && withErrors.has(one.metadata.namespace)
        ? `${one.spec.sourceNamespace}/${one.spec.source}`
        : [],
    ),
  );
  const store = new ServedStore(api, stateNamespace);
  const served = new Map<string, Stretch[]>();
  try {
    for (const { kind, metadata } of objects) {
      const { namespace, name } = metadata;
      if (kind !== 'CatalogSource' || !wanted.has(`${namespace}/${name}`)) continue;
      const record = (await store.get(servedName({ kind, namespace, name })))?.record;
      if (record) served.set(`${namespace}/${name}`, record.stretches);
    }
  } catch (error) {
    say(`warning: doctor can't tell whether a roll caused the errors. ${asPollerError(error).message}`);
  }
  return served;
}
