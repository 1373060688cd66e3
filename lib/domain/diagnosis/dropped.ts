import { type DiagnosedCause, quoteObject, type Recovery } from './finding.ts';
import type { Of } from './objects.ts';
import { canPin, catalogPathOf, type PastRoll, pinBack, quoteRoll, rollsOf } from './rolls.ts';
import { packageOfCsv } from './rules/ownership.ts';
import type { ObjectSnapshot } from './snapshot.ts';

const LOSSES: Record<string, (spec: Of<'Subscription'>['spec']) => string> = {
  'no-such-package': ({ name }) => `dropped the package ${name}`,
  'no-such-channel': ({ name, channel }) => `dropped the channel ${channel} of ${name}`,
  'broken-channel-graph': ({ name }) => `broken the order of versions in a channel of ${name}`,
};

/**
 * Rewrites a "not in the catalog" finding so that it blames the catalog, if the operator was once installed under the
 * names that the Subscription asks for. The Subscription can't be mistyped then.
 */
export function withCatalogBlamed(snapshot: ObjectSnapshot, cause: DiagnosedCause): DiagnosedCause {
  const { kind, namespace, name } = cause.object;
  const loss = LOSSES[cause.code];
  const subscription = kind === 'Subscription' ? snapshot.get(kind, namespace, name) : undefined;
  const csv = subscription && snapshot.get('ClusterServiceVersion', namespace, subscription.status.installedCSV);
  if (!loss || !subscription || !csv) return cause;

  // OLM puts the failure on every Subscription of the namespace, whichever catalog is at fault.
  const named = cause.evidence.some((line) => line.includes(`package "${subscription.spec.name}"`));
  if (cause.code === 'broken-channel-graph' && !named) return cause;

  const installed = Date.parse(csv.metadata.creationTimestamp);
  const edited = editedAt(subscription);
  const rolls = rollsOf(snapshot, subscription).filter(({ at }) => Date.parse(at) > installed);
  const last = rolls.at(-1);
  const isRight =
    edited <= installed || (cause.code === 'no-such-package' && packageOfCsv(csv) === subscription.spec.name);
  const sinceEdit = last && !(edited > Date.parse(last.at)) ? last : undefined;
  const recovery = sinceEdit && canPin(sinceEdit.catalog) ? [wayBack(snapshot, sinceEdit, rolls[0], subscription)] : [];
  const evidence = [...cause.evidence, ...(sinceEdit ? [quoteRoll(sinceEdit)] : [])];
  if (!isRight) {
    if (!sinceEdit) return cause;
    const remedy = `The catalog has rolled since the Subscription was written, and that roll may have caused this. If the roll is not the cause: ${cause.remedy}`;
    return { ...cause, evidence, remedy, recovery };
  }

  const { spec } = subscription;
  const proof = quoteObject(csv, 'the operator was installed under the name that the Subscription asks for');
  const stops = `which stops every install and upgrade in ${namespace}`;
  if (edited > installed && !sinceEdit) {
    const remedy =
      "The package's name is right. Check that spec.source names the catalog that you mean. If it does, that catalog has dropped the package, and needs an image that has the package.";
    return { ...cause, evidence: [...evidence, proof], remedy };
  }
  const culprit = sinceEdit && rolls.length === 1 ? "The catalog's last roll has" : 'The catalog has';
  return {
    ...cause,
    message: `${culprit} ${loss(spec)}, ${stops}.`,
    evidence: [...evidence, proof],
    remedy: `The Subscription is right, and ${csv.metadata.name} stays installed. Return the catalog to an earlier image, or publish a fixed image. If the catalog's change was intended, move the Subscription to another channel or catalog.`,
    recovery,
  };
}

/** The latest time at which the Subscription's spec may have changed. NaN if that is unknown. */
function editedAt({ metadata }: Of<'Subscription'>): number {
  if (metadata.generation === 1) return Date.parse(metadata.creationTimestamp);
  const times = metadata.managedFields
    .filter(({ fieldsV1 }) => Object.values(fieldsV1['f:spec']).some(Boolean))
    .map(({ time }) => Date.parse(time));
  return times.length > 0 ? Math.max(...times) : Number.NaN;
}

function wayBack(
  snapshot: ObjectSnapshot,
  last: PastRoll,
  first: PastRoll | undefined,
  { status }: Of<'Subscription'>,
): Recovery {
  const further =
    first && first.from !== last.from ? ` If the fault is older, ${status.installedCSV} came from ${first.from}.` : '';
  return {
    way: 'back',
    summary: `Pin the catalog to what it served before its last roll.${further}`,
    commands: pinBack(snapshot, last, 'the last roll broke a Subscription'),
    interrupts: `No operator stops, and CRDs and their objects stay. ${catalogPathOf(last.catalog)} offers no updates until you unpin it.`,
  };
}
