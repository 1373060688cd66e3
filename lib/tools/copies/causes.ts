import { type Aim, Commands } from '../../domain/diagnosis/commands.ts';
import { COPIED_FROM, OPERATOR_NAMESPACE } from '../../domain/olm/labels.ts';
import { OPERATOR_GROUP, placeKey, TARGETS } from './csv.ts';
import { type CopyFault, isCopiable, targets, targetsAll } from './faults.ts';
import type { Obstacles, Surroundings } from './surroundings.ts';

/** Why OLM hasn't repaired a fault, and what is safe to do. `where` is the namespace to put in commands. */
export interface CopyCause {
  why: string;
  remedy(where: string): string;
}

type Around = Surroundings & Obstacles & { aim: Aim };
type Rule = (fault: CopyFault, around: Around) => CopyCause | false | null | undefined;

const SPARE_THE_ORIGINAL = "Don't annotate the original to prompt OLM, because that restarts the operator.";

const kubectl = (aim: Aim): string => new Commands(aim, '').kubectl();

const ownCause: Rule = ({ kind, name, origin, original }, { aim }) => {
  switch (kind) {
    case 'unlabelled':
      return {
        why: `OLM finds its copies by the label ${COPIED_FROM}, so it can neither update nor replace a copy without that label.`,
        remedy: (where) =>
          original
            ? `Put the label back, and OLM rewrites the rest: ${kubectl(aim)} label csv ${name} -n ${where} ${COPIED_FROM}=${origin}`
            : `The copy has no original, and OLM runs nothing from it. Unless the CSV was meant as an install, delete it: ${kubectl(aim)} delete csv ${name} -n ${where}`,
      };
    case 'mislabelled':
      return {
        why: 'OLM mistakes the CSV for an orphaned copy, and will delete it and its operator.',
        remedy: (where) =>
          `Don't delete the CSV. Remove the label: ${kubectl(aim)} label csv ${name} -n ${where} ${COPIED_FROM}-`,
      };
    case 'terminating':
      return {
        why: 'A finalizer blocks the deletion, and OLM runs no finalizers on labelled copies.',
        remedy: (where) =>
          `Check the controller that owns the finalizer. If there is no such controller, remove the finalizer: ${kubectl(aim)} patch csv ${name} -n ${where} --type merge -p '{"metadata":{"finalizers":null}}'`,
      };
    case 'clash':
      return {
        why: 'A namespace can hold only one CSV with a given name, so OLM overwrites each copy with the other.',
        remedy: () => "Change one OperatorGroup's targets so that they don't overlap, or uninstall one operator.",
      };
    case 'contested':
      return {
        why: 'OLM undoes every change to a copy, and another controller keeps changing the copy again.',
        remedy: () => `Make the other controller skip objects with the label ${COPIED_FROM}.`,
      };
    default:
      return undefined;
  }
};

const olmIsDown: Rule = (_, { olm }) =>
  olm?.running === false && {
    why: `olm-operator is not running: the Deployment ${olm.key} has no available pod.`,
    remedy: () => 'Get olm-operator running. It then repairs the copies by itself.',
  };

const originalIsStuck: Rule = ({ kind, original }, { groups, aim }) => {
  // OLM deletes orphaned copies whatever the state of their original, so a stuck original doesn't explain an orphan.
  if (!original || kind === 'orphaned') return undefined;
  const remedy = (): string =>
    `Repair the original first: ${new Commands(aim, '').poller(['doctor', '-n', original.namespace])}`;
  if (!isCopiable(original)) {
    const state = original.deleting ? 'is being deleted' : `has the reason ${original.content?.reason || 'none yet'}`;
    return { why: `OLM doesn't copy an original that ${state}.`, remedy };
  }
  const group = placeKey({ namespace: original.namespace, name: original.annotations.get(OPERATOR_GROUP) ?? '' });
  if (!groups || groups.get(group) === original.annotations.get(TARGETS)) return undefined;
  const state = groups.has(group) ? `has other targets than its ${TARGETS} says` : "doesn't exist";
  return { why: `OLM doesn't copy the original while its OperatorGroup ${group} ${state}.`, remedy };
};

const quotaIsFull: Rule = ({ kind, namespace }, { fullQuotas, aim }) => {
  const quota = kind === 'missing' && fullQuotas.get(namespace);
  if (!quota) return undefined;
  return {
    why: `The ResourceQuota ${quota} allows no more CSVs there.`,
    remedy: (where) =>
      `Raise the quota for clusterserviceversions: ${kubectl(aim)} edit resourcequota ${quota} -n ${where}`,
  };
};

const RULES = [ownCause, olmIsDown, originalIsStuck, quotaIsFull];

export function causeOf(fault: CopyFault, around: Around): CopyCause {
  for (const rule of RULES) {
    const cause = rule(fault, around);
    if (cause) return cause;
  }
  const state = around.olm ? 'is running but behind' : 'is down or behind';
  const mayBeProtected = fault.kind === 'leftover' && !around.olm;
  return {
    why:
      `No cause shows on the cluster. Either olm-operator ${state}, or an admission rule refuses its writes.` +
      (mayBeProtected
        ? " The namespace may also be listed in olm-operator's flag --protectedCopiedCSVNamespaces."
        : ''),
    remedy: (where) =>
      `Check olm-operator, which logs refused copies only with --debug. ${nudge(fault, where, around.aim)}`,
  };
}

function nudge({ kind, namespace, name, copy, original }: CopyFault, where: string, aim: Aim): string {
  if (kind === 'missing')
    return `You can safely restart olm-operator, which then makes the copies. ${SPARE_THE_ORIGINAL}`;
  if (original && targets(original, namespace) && copy && !copy.annotations.has(OPERATOR_NAMESPACE)) {
    return `The original still targets the namespace, so put the annotation back: ${kubectl(aim)} annotate csv ${name} -n ${where} ${OPERATOR_NAMESPACE}=${original.namespace}`;
  }
  // The label selector ensures that the command can't delete an original.
  const remove = `${kubectl(aim)} delete csv -n ${where} -l ${COPIED_FROM} --field-selector metadata.name=${name}`;
  if (kind === 'orphaned' || kind === 'leftover') return `Deleting the copy is safe: ${remove}`;
  const owns =
    original && !targetsAll(original) ? " Don't delete the copy, because it owns the operator's Roles there." : '';
  const annotate = `${kubectl(aim)} annotate csv ${name} -n ${where} --overwrite catalog-poller/nudge="$(date +%s)"`;
  return `${SPARE_THE_ORIGINAL}${owns} From OLM v0.33, any change to the copy makes OLM rewrite it: ${annotate}`;
}
