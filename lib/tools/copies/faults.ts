import { COPIED_FROM, OPERATOR_NAMESPACE } from '../../domain/olm/labels.ts';
import { batchesOf, differences, familiesOf } from './compare.ts';
import { type Csv, originOf, type Place, placeKey, TARGETS } from './csv.ts';
import type { CsvInventory } from './inventory.ts';
import type { Surroundings } from './surroundings.ts';

export type FaultKind =
  | 'missing'
  | 'orphaned'
  | 'stale'
  | 'edited'
  | 'unlabelled'
  | 'mislabelled'
  | 'terminating'
  | 'leftover'
  | 'clash'
  | 'contested';

/** A fault in one copied CSV, or a copy that is missing. */
export interface CopyFault extends Place {
  kind: FaultKind;
  /** The original's namespace. */
  origin: string;
  copy: Csv | undefined;
  original: Csv | undefined;
  evidence: string[];
  /** The time of the latest change that OLM may still be catching up with. */
  since: number;
}

type Csvs = Pick<CsvInventory, 'csvs' | 'copies' | 'originals' | 'originalOf' | 'hidden' | 'covers'>;
type Verdict = [kind: FaultKind, ...evidence: string[]];

const UNCOPIABLE = [
  'InvalidInstallModes',
  'NoTargetNamespaces',
  'UnsupportedOperatorGroup',
  'NoOperatorGroup',
  'TooManyOperatorGroups',
  'InterOperatorGroupOwnerConflict',
  'CannotModifyStaticOperatorGroupProvidedAPIs',
];
/**
 * The namespaces in which OpenShift keeps copies even when copies are disabled. This is used if olm-operator's flags
 * can't be read.
 */
const USUALLY_PROTECTED = ['openshift'];

export function faultsOf(csvs: Csvs, around: Surroundings): CopyFault[] {
  return [
    ...csvs.originals.flatMap((original) => absentCopies(original, csvs, around)),
    ...familiesOf(csvs.copies).flatMap((siblings) => faultyCopies(siblings, csvs, around)),
  ];
}

export function isCopiable({ content, annotations, deleting }: Csv): boolean {
  return (
    annotations.has(TARGETS) && !deleting && Boolean(content?.phase) && !UNCOPIABLE.includes(content?.reason ?? '')
  );
}

export function targetsAll(original: Csv): boolean {
  return !original.annotations.get(TARGETS);
}

function targetsOf(original: Csv): string[] {
  return original.annotations.get(TARGETS)?.split(',') ?? [];
}

export function targets(original: Csv, namespace: string): boolean {
  return targetsAll(original) || targetsOf(original).includes(namespace);
}

function dueNamespaces(original: Csv, { namespaces, config, olm }: Surroundings): string[] {
  if (!isCopiable(original)) return [];
  // An OperatorGroup may name a namespace that doesn't exist.
  const existing = (names: string[]): string[] => names.filter((name) => namespaces?.has(name));
  if (!targetsAll(original)) return existing(targetsOf(original));
  if (!config) return [];
  return config.disabled ? existing(olm?.protectedNamespaces ?? []) : [...(namespaces?.keys() ?? [])];
}

function absentCopies(original: Csv, csvs: Csvs, around: Surroundings): CopyFault[] {
  const { name, namespace: origin } = original;
  const changedAt = Math.max(original.writtenAt, targetsAll(original) ? (around.config?.changedAt ?? 0) : 0);
  return dueNamespaces(original, around).flatMap((namespace): CopyFault[] => {
    const since = Math.max(changedAt, around.namespaces?.get(namespace) ?? 0);
    const fault = { namespace, name, origin, original, since };
    const copy = csvs.csvs.get(placeKey(fault));
    if (!copy) {
      const evidence = [`the original targets ${targetsAll(original) ? 'all namespaces' : 'this namespace'}`];
      return [{ ...fault, kind: 'missing', copy, evidence }];
    }
    const rival = copy.labels.has(COPIED_FROM) ? csvs.originalOf(copy) : undefined;
    if (!rival || rival === original || !isCopiable(rival) || !targets(rival, namespace)) return [];
    return [
      { ...fault, kind: 'clash', copy, evidence: [`the copy there comes from the original in ${rival.namespace}`] },
    ];
  });
}

function faultyCopies(siblings: [Csv, ...Csv[]], csvs: Csvs, around: Surroundings): CopyFault[] {
  const { name } = siblings[0];
  const origin = originOf(siblings[0]);
  if (csvs.hidden.has(placeKey({ namespace: origin, name }))) return [];
  const original = csvs.originalOf(siblings[0]);
  // A mislabelled original still runs, so its copies must not be reported as orphans to delete. Only the original is
  // reported.
  const home = csvs.csvs.get(placeKey({ namespace: origin, name }));
  const judged = home && isMislabelled(home) ? [home] : siblings;
  const usualGeneration = batchesOf(siblings)[0]?.[0].generation ?? 0;
  return judged.flatMap((copy): CopyFault[] => {
    // Skip a namespace that is being deleted, because its copies will go with it.
    if (csvs.covers(copy.namespace) && around.namespaces?.has(copy.namespace) === false) return [];
    const verdict =
      unmanaged(copy) ?? unwanted(copy, original, around) ?? (original && drifted(copy, original, usualGeneration));
    if (!verdict) return [];
    const [kind, ...evidence] = verdict;
    const settingChangedAt = kind === 'leftover' ? (around.config?.changedAt ?? 0) : 0;
    const since = Math.max(copy.writtenAt, original?.writtenAt ?? 0, settingChangedAt);
    return [{ kind, namespace: copy.namespace, name, origin, copy, original, evidence, since }];
  });
}

function isMislabelled({ namespace, labels, annotations }: Csv): boolean {
  return labels.has(COPIED_FROM) && annotations.get(OPERATOR_NAMESPACE) === namespace && annotations.has(TARGETS);
}

function unmanaged(copy: Csv): Verdict | undefined {
  if (copy.deleting) return ['terminating', `finalizers: ${copy.finalizers.join(', ') || 'none'}`];
  if (!copy.labels.has(COPIED_FROM)) {
    const mark =
      copy.content?.reason === 'Copied' ? 'its reason is Copied' : `${OPERATOR_NAMESPACE} names another namespace`;
    return ['unlabelled', `${mark}, but it has no ${COPIED_FROM} label`];
  }
  if (isMislabelled(copy)) {
    return ['mislabelled', `it has ${TARGETS}, which copies lack, and ${OPERATOR_NAMESPACE} names its own namespace`];
  }
  return undefined;
}

function unwanted(copy: Csv, original: Csv | undefined, { config, olm }: Surroundings): Verdict | undefined {
  if (!copy.annotations.has(OPERATOR_NAMESPACE)) return ['orphaned', `it has no ${OPERATOR_NAMESPACE} annotation`];
  if (!original) return ['orphaned', `namespace ${originOf(copy)} has no original of this name`];
  if (original.content?.phase === 'Failed' && original.content.reason === 'InterOperatorGroupOwnerConflict') {
    return ['orphaned', 'the original has failed with InterOperatorGroupOwnerConflict'];
  }
  if (!targets(original, copy.namespace)) return ['orphaned', "the original doesn't target this namespace"];
  const kept = (olm?.protectedNamespaces ?? USUALLY_PROTECTED).includes(copy.namespace);
  if (config?.disabled && targetsAll(original) && !kept) return ['leftover', 'the OLMConfig sets disableCopiedCSVs'];
  return undefined;
}

function drifted(copy: Csv, original: Csv, usualGeneration: number): Verdict | undefined {
  const evidence = differences(copy, original);
  if (evidence.length === 0) return undefined;
  if (copy.editors.length > 0) return ['edited', ...evidence, `written by ${copy.editors.join(', ')}`];
  // Removing a field leaves no entry in managedFields. Only a generation above that of the other copies shows such an
  // edit.
  return [copy.generation > usualGeneration ? 'edited' : 'stale', ...evidence];
}
