import type { KubeApi } from '../../adapters/kube/api.ts';
import type { Clock } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import type { Finding } from '../../domain/diagnosis/finding.ts';
import { causeOf } from './causes.ts';
import { familiesOf } from './compare.ts';
import { type Csv, originOf } from './csv.ts';
import { type Explained, flappingFindings, settlingFindings } from './explain.ts';
import { faultsOf } from './faults.ts';
import { hotLoop, type Sample, writeCountsIn } from './hot-loop.ts';
import { CsvInventory } from './inventory.ts';
import { lookAgain } from './second-look.ts';
import { readObstacles, readSurroundings } from './surroundings.ts';

interface AuditOptions {
  /** The namespaces whose copies are audited. Empty means all namespaces. */
  namespaces: string[];
  deep: boolean;
  /** How long OLM may take to catch up with a change. */
  graceMs: number;
  /** How long to watch the API server's counters, besides the time that the audit takes. */
  sampleMs: number;
  /** The flags that make a remedy's command reach this cluster. */
  aim?: Aim;
}

export interface Audit {
  /** One entry for each faulty copy. */
  faults: Explained[];
  /** The findings that are not about a single copy. */
  findings: Finding[];
  cost: Cost;
  copiesDisabled: boolean | null;
  readInFull: number;
  /** False if the audit lacked a right that it needs to find missing copies. */
  soughtMissing: boolean;
  notes: string[];
  /** What should have been checked, and could not be. */
  unchecked: string[];
}

const UNLISTED_ORIGINALS =
  'Missing copies from other namespaces were not looked for. Finding them needs the right to list CSVs in all namespaces.';

/** Audits one cluster's copied CSVs. It only reads. */
export async function auditCopies(api: KubeApi, options: AuditOptions, clock: Clock): Promise<Audit> {
  const { namespaces, graceMs, aim = { kubectl: [], poller: [] } } = options;
  const notes: string[] = [];
  const unchecked: string[] = [];
  const wantsLoop = options.sampleMs > 0;
  const sample = async (): Promise<Sample | null> => {
    try {
      return await readSample(api, clock);
    } catch (error) {
      if (!(error instanceof PollerError)) throw error;
      const withheld = error.status === 403 || error.status === 404;
      (withheld && !wantsLoop ? notes : unchecked).push(`The update hot loop was not looked for. ${error.message}`);
      return null;
    }
  };

  if (namespaces.length > 0) {
    (wantsLoop ? unchecked : notes).push('The update hot loop is looked for only in an audit of all namespaces.');
  }
  const first = namespaces.length > 0 ? null : await sample();
  if (first && wantsLoop) await clock.sleep(options.sampleMs);

  const startedAt = clock.now();
  const inventory = new CsvInventory(api, namespaces);
  await inventory.read(options.deep);
  // Read the namespaces last, so that one whose deletion began during the audit is seen to be terminating.
  const around = await readSurroundings(api, namespaces);
  const blindSpots = [...(inventory.knowsAllOriginals ? [] : [UNLISTED_ORIGINALS]), ...around.blindSpots];
  // An audit of named namespaces is meant to work without cluster-wide rights, so there these gaps are only notes.
  (namespaces.length > 0 ? notes : unchecked).push(...blindSpots);
  const isRecent = (time: number): boolean => time > startedAt - graceMs;
  const { lasting, settling } = await lookAgain(faultsOf(inventory, around), inventory, isRecent, clock);
  const context = lasting.length > 0 && { ...around, aim, ...(await readObstacles(api, namespaces)) };

  const { copies, originals } = inventory;
  const last = first && (await sample());
  const lastWrittenAt = [...copies, ...originals].reduce((latest, csv) => Math.max(latest, csv.writtenAt), 0);
  const loop =
    first && last && hotLoop(first, last, { copies: copies.length, originals: originals.length, lastWrittenAt });
  if (first && last && first.startedAt !== last.startedAt) {
    notes.push('Two API servers answered for the metrics, so only the totals of one were judged.');
  }
  return {
    faults: context ? lasting.map((fault) => ({ ...fault, cause: causeOf(fault, context) })) : [],
    findings: [
      ...(loop ? [loop] : []),
      ...flappingFindings(originals, copies, startedAt, aim),
      ...settlingFindings(settling, graceMs),
    ],
    cost: costOf(copies),
    copiesDisabled: around.config?.disabled ?? null,
    readInFull: copies.filter(({ content }) => content).length,
    soughtMissing: blindSpots.length === 0,
    notes,
    unchecked: [...inventory.unchecked, ...unchecked],
  };
}

async function readSample(api: KubeApi, clock: Clock): Promise<Sample> {
  const counts = writeCountsIn(await api.metrics());
  if (counts) return { ...counts, at: clock.now() };
  throw new PollerError(
    'bad-response',
    "/metrics doesn't hold an API server's metrics. Check whether a proxy answers in place of the API server.",
  );
}

export interface Cost {
  copies: number;
  /** The copies' size as JSON in etcd. Each API server, and each client that caches CSVs, holds as much again. */
  bytes: number;
  /**
   * True if some copies were not read in full. Each is assumed to be the median size of the same original's other
   * copies.
   */
  estimated: boolean;
  /** The cost for each operator, largest first. */
  operators: { namespace: string; name: string; copies: number; bytes: number }[];
}

function costOf(copies: Csv[]): Cost {
  const operators = familiesOf(copies).map((siblings) => {
    const sizes = siblings.flatMap(({ content }) => content?.bytes ?? []).sort((a, b) => a - b);
    const median = sizes[(sizes.length - 1) >> 1] ?? 0;
    const bytes = siblings.reduce((sum, { content }) => sum + (content?.bytes ?? median), 0);
    return { namespace: originOf(siblings[0]), name: siblings[0].name, copies: siblings.length, bytes };
  });
  return {
    copies: copies.length,
    bytes: operators.reduce((sum, { bytes }) => sum + bytes, 0),
    estimated: copies.some(({ content }) => !content),
    operators: operators.sort((a, b) => b.bytes - a.bytes),
  };
}
