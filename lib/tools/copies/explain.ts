import { firstFew, groupsOf } from '../../base/lists.ts';
import { counted } from '../../base/text.ts';
import { formatDuration, MINUTE } from '../../base/time.ts';
import { type Aim, Commands } from '../../domain/diagnosis/commands.ts';
import type { Finding } from '../../domain/diagnosis/finding.ts';
import type { CopyCause } from './causes.ts';
import { type Csv, csvObject, originOf, placeKey } from './csv.ts';
import type { CopyFault, FaultKind } from './faults.ts';

export interface Explained extends CopyFault {
  cause: CopyCause;
}

const FLAPPING = { failures: 3, within: 20 * MINUTE };
const MOST_NAMED = 5;

/** For each kind of fault, its severity and the words that complete "The copy is …". */
const STATES: Record<FaultKind, [Finding['severity'], string]> = {
  mislabelled: ['error', 'in fact an original, wrongly labelled'],
  missing: ['error', 'missing'],
  orphaned: ['error', 'orphaned'],
  stale: ['error', 'behind the original'],
  edited: ['error', 'edited'],
  unlabelled: ['error', 'unlabelled'],
  terminating: ['error', 'stuck in deletion'],
  contested: ['warning', 'being rewritten over and over'],
  clash: ['warning', 'displaced by the copy of another install'],
  leftover: ['warning', 'still there, though copies are disabled'],
};

/** One finding for one fault, or for several that differ only in their namespace. */
export function findingOf(faults: [Explained, ...Explained[]]): Finding {
  const [{ kind, namespace, name, origin, cause }] = faults;
  const [severity, state] = STATES[kind];
  const single = faults.length === 1;
  const from = origin ? ` from ${origin}` : '';
  const subject = single ? `The copy${from} is` : `${faults.length} copies${from} are`;
  const evidence = [...new Set(faults.flatMap((fault) => fault.evidence))];
  return {
    code: `copy-${kind}`,
    severity,
    object: csvObject(single ? namespace : '*', name),
    message: `${subject} ${state}. ${cause.why}`,
    evidence: single ? evidence : [`in ${firstFew(faults.map((fault) => fault.namespace))}`, ...capped(evidence)],
    remedy: cause.remedy(single ? namespace : 'NAMESPACE'),
  };
}

export function alike(faults: Explained[]): [Explained, ...Explained[]][] {
  return groupsOf(faults, ({ kind, origin, name, cause }) => JSON.stringify([kind, origin, name, cause.why]));
}

export function settlingFindings(faults: CopyFault[], graceMs: number): Finding[] {
  return groupsOf(faults, ({ origin, name }) => placeKey({ namespace: origin, name })).map((group) => ({
    code: 'copies-settling',
    severity: 'info',
    object: csvObject(group[0].origin, group[0].name),
    message: `${counted(group.length, 'copy is', 'copies are')} out of step after a recent change, so OLM may still be at work.`,
    evidence: groupsOf(group, ({ kind }) => kind).map(
      (same) => `${same[0].kind} in ${firstFew(same.map(({ namespace }) => namespace))}`,
    ),
    remedy: `Run this command again${graceMs > 0 ? ` in ${formatDuration(graceMs)}` : ''}.`,
  }));
}

/**
 * Reports originals that keep failing. Such an original has always changed recently, so its copies are never judged and
 * no other finding would mention it.
 */
export function flappingFindings(originals: Csv[], copies: Csv[], now: number, aim: Aim): Finding[] {
  return originals.flatMap(({ namespace, name, content }): Finding[] => {
    const failures = content?.failures.filter((time) => now - time < FLAPPING.within).length ?? 0;
    if (failures < FLAPPING.failures || content?.phase === 'Succeeded') return [];
    const count = copies.filter((copy) => copy.name === name && originOf(copy) === namespace).length;
    if (count === 0) return [];
    return [
      {
        code: 'original-flapping',
        severity: 'warning',
        object: csvObject(namespace, name),
        message: `The original keeps changing phase, and OLM rewrites ${counted(count, 'copy', 'copies')} each time.`,
        evidence: [`the original failed ${failures} times in the last ${formatDuration(FLAPPING.within)}`],
        remedy: `Repair the original: ${new Commands(aim, '').poller(['doctor', '-n', namespace])}`,
      },
    ];
  });
}

function capped(lines: string[]): string[] {
  const more = lines.length - MOST_NAMED;
  return more > 0 ? [...lines.slice(0, MOST_NAMED), `and ${more} more (-o json lists them all)`] : lines;
}
