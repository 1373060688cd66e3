import { type DiagnosedCause, label, type ObjectName, objectNameOf } from './finding.ts';
import { conditionOf } from './objects.ts';
import type { ObjectSnapshot } from './snapshot.ts';

/** A message from an object's status, an Event or a log file. */
export interface ReportedLine {
  object: ObjectName;
  text: string;
}

const NOISE = [
  {
    matches: (text: string) => text.includes('the object has been modified'),
    message:
      '"the object has been modified" is noise. Two writers changed the object at the same time, and OLM tries again.',
  },
  {
    matches: (text: string) => text.includes('UNIQUE constraint failed') && /level=warn|"level":"warn/.test(text),
    message: 'The "UNIQUE constraint failed" warning is noise. The catalog server skipped a duplicate, and carried on.',
  },
  {
    matches: (text: string) => /install timeout|not ready before timeout|exceeded its progress deadline/.test(text),
    message:
      'An install timeout is noise. The timeout says only that the Deployment was not ready, and never says why.',
  },
];

export function isNoise(line: string): boolean {
  return NOISE.some(({ matches }) => matches(line));
}

function reportedLinesIn(snapshot: ObjectSnapshot): ReportedLine[] {
  const ours = ['CatalogSource', 'Subscription', 'InstallPlan', 'ClusterServiceVersion', 'OperatorGroup'];
  return [
    ...snapshot.all('ClusterServiceVersion').flatMap((csv) => {
      const past = csv.status.phase === 'Succeeded' ? [] : csv.status.conditions;
      return [csv.status, ...past].map(({ message }) => ({ object: objectNameOf(csv), text: message }));
    }),
    ...[...snapshot.all('CatalogSource'), ...snapshot.all('InstallPlan')].map((object) => ({
      object: objectNameOf(object),
      text: object.status.message,
    })),
    ...snapshot
      .all('Subscription')
      .flatMap((one) => one.status.conditions.map(({ message }) => ({ object: objectNameOf(one), text: message }))),
    ...snapshot
      .all('Pod')
      .filter(({ metadata }) => 'olm.catalogSource' in metadata.labels)
      .flatMap((pod) =>
        pod.status.containerStatuses
          .flatMap(({ state, lastState }) => (state.terminated ?? lastState.terminated)?.message.split('\n') ?? [])
          .map((text) => ({ object: objectNameOf(pod), text })),
      ),
    ...snapshot
      .all('Event')
      .filter(({ about }) => ours.includes(about.kind))
      .map(({ about: { kind, name }, metadata: { namespace }, message }) => ({
        object: { kind, namespace, name },
        text: message,
      })),
  ];
}

/** Gives one finding for each kind of harmless error message on an object, so that the user doesn't investigate it. */
export function noiseIn(snapshot: ObjectSnapshot, logLines: ReportedLine[]): DiagnosedCause[] {
  const found = new Map<string, DiagnosedCause>();
  // A message that has failed a plan is not noise, because OLM doesn't retry a failed plan.
  const fatal = new Set([
    ...snapshot.all('InstallPlan').map(({ status }) => status.phase === 'Failed' && status.message),
    ...snapshot.all('Subscription').map((one) => conditionOf(one, 'InstallPlanFailed')?.message),
  ]);
  for (const { object, text } of [...reportedLinesIn(snapshot), ...logLines]) {
    const message = NOISE.find(({ matches }) => matches(text))?.message;
    const key = `${label(object)} ${message}`;
    if (!message || fatal.has(text) || found.has(key)) continue;
    const rest = { stage: 'other' as const, blocks: [], evidence: [text], remedy: 'None is needed.' };
    found.set(key, { code: 'noise', severity: 'info', object, message, ...rest });
  }
  return [...found.values()];
}
