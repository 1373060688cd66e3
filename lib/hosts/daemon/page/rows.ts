import { firstFew, groupsOf } from '../../../base/lists.ts';
import { referenceOf } from '../../../domain/image/reference.ts';
import { argumentFor } from '../../../domain/olm/catalog.ts';
import { holdSentence, joinParts, type MessagePart, partsOf } from '../../../domain/record/message.ts';
import type { CatalogRelease } from '../../../domain/release/catalog-release.ts';
import { isOnItsWay } from '../../../domain/release/release.ts';
import type { BoardEntry, ClusterView } from '../board.ts';
import { type Filter, wordsOf } from './filter.ts';
import { withAimedCommands } from './rewording.ts';
import { isStale, STATES, type State, stateOf } from './standing.ts';
import { withUpstreamNews } from './upstream-waits.ts';

/** More catalogs than this with one cause are folded under it. */
const SHOWN_APART = 3;
const ORDER = Object.keys(STATES);
export const byName = new Intl.Collator('en', { numeric: true }).compare;

export interface Row extends BoardEntry {
  state: State;
  stale: boolean;
  /** The digest that waits. */
  release: CatalogRelease | null;
}

export type Note = [label: string, text: string];

/** Catalogs in one state, and the cause that they share if they are several. */
export interface Entry {
  rows: [Row, ...Row[]];
  /** Identifies the entry. The key stays the same for as long as the cause does. */
  key: string;
  cause: Note | undefined;
  /**
   * False if the cause is worded for the first catalog, and the other catalogs' causes differ in a name or a number.
   */
  exact: boolean;
  /** For each row, what the cause leaves unsaid. */
  notes: Note[][];
}

/** Returns a row for each catalog, with the worst state first. */
export function rowsOf(clusters: ClusterView[], now: number): Row[] {
  const byCluster = new Map(
    clusters.map(({ name, catalogs }) => [name, catalogs.map((one) => ({ ...one, shown: digestOn(one) }))]),
  );
  return clusters
    .flatMap((cluster) =>
      cluster.catalogs.map((checked): Row => {
        const catalog = withUpstreamNews(withAimedCommands(checked, cluster), (name) => byCluster.get(name) ?? [], now);
        const stale = isStale(cluster, catalog.kind, now);
        return {
          ...catalog,
          stale,
          state: stateOf(catalog, stale),
          release: catalog.detail?.release ?? null,
        };
      }),
    )
    .sort(
      (a, b) =>
        ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || byName(a.namespace, b.namespace) || byName(a.name, b.name),
    );
}

/**
 * Returns the digest to show as serving. The tag's digest is preferred, so that the same content shows the same digest
 * on every cluster.
 */
export function digestOn({ record }: BoardEntry): string | null {
  if (!record?.serving) return null;
  const atTag = record.verdict === 'in-sync' && !record.follow;
  return (atTag && record.registryDigest) || record.servingDigest || record.runningImageID;
}

export function matching(rows: Row[], { q, cluster, state }: Filter): Row[] {
  const words = wordsOf(q);
  return rows.filter((row) => {
    if ((cluster && row.cluster !== cluster) || (state && row.state !== state)) return false;
    const text = words.length > 0 ? searchedText(row) : '';
    return words.every((word) => text.includes(word));
  });
}

/** Whether a word of the query is the catalog's whole name. */
export function isNamedIn(q: string | undefined): (row: Row) => boolean {
  const words = wordsOf(q);
  return (row) => words.includes(row.name) || words.includes(argumentFor(row));
}

function searchedText({ cluster, kind, namespace, name, state, record, detail, episodes, release }: Row): string {
  const { image, follow, runningImageID, servingDigest, registryDigest, next, message } = record ?? {};
  const operators = detail?.operators?.flatMap((one) => [one.name, one.package]) ?? [];
  const earlier = episodes?.map((one) => one.registryDigest) ?? [];
  const digests = [runningImageID, servingDigest, registryDigest, next, ...earlier];
  const people = [detail?.serving, release?.approval].flatMap((one) => [one?.by, one?.reason]);
  // Every CatalogSource would match "catalog".
  const names = [cluster, `${namespace || kind}/${name}`, STATES[state].label];
  return [...names, image, follow, message, ...digests, ...operators, ...people].join('\n').toLowerCase();
}

/** A note, with the parts of its text that catalogs may share. */
interface NoteInParts {
  note: Note;
  parts: MessagePart[];
}

/** Returns the notes to show beside a catalog's state. The first note is the cause of that state. */
function notesOn({ record, state, step, detail, release }: Row): NoteInParts[] {
  if (!record || state === 'stale' || state === 'skipped') return [];
  const { failedOperators, healthReason, hold, heldBy, waitingFor, message } = record;
  const noted = (label: string, text: string | null | undefined, parts = partsOf([text])): NoteInParts | null =>
    text ? { note: [label, text], parts } : null;
  // Leave out the next step. A release that is on its way needs none, and a release that waits for a person has its
  // command at the top of the page.
  const inOrder = release && isOnItsWay(release) ? release.waits.map(({ text }) => text).join(', and then ') : null;
  const waits = inOrder ?? ((heldBy === 'hold' && hold) || heldBy === 'backoff' ? null : waitingFor);
  const waitParts = partsOf(inOrder ? [inOrder] : [detail?.waitingFor?.cause ?? waits, detail?.waitingFor?.nextStep]);
  const failure = failedOperators.find(({ excused }) => !excused) ?? failedOperators[0];
  const others = failedOperators.filter((one) => one !== failure).map(({ name }) => name);
  const wholeMessage = noted('Cause', message, detail?.message);
  const causes: Partial<Record<State, NoteInParts | null>> = {
    'not-serving': noted('Cause', record.reason === 'no-pod' ? null : detail?.outage) ?? wholeMessage,
    'operator-failed': noted(failure?.excused ? 'Before the roll' : 'Cause', failure?.message),
    'health-unknown': noted('Health', healthReason),
    rolling: noted('Step', step) ?? noted('Step', message, detail?.message),
  };
  const explained = ['held', 'awaits-approval', 'soaking', 'waiting'].includes(state)
    ? Boolean(waits ?? hold)
    : state === 'in-sync';
  return [
    state in causes ? causes[state] : explained ? null : wholeMessage,
    noted('Also failed', state === 'operator-failed' ? firstFew(others) : null),
    noted('Hold', hold),
    noted('Waiting for', state === 'check-failed' ? null : waits, waitParts),
    noted('Then for', inOrder || state === 'check-failed' ? null : record.alsoWaitsFor.join(', and ')),
  ].flatMap((one) => one ?? []);
}

/**
 * Groups the rows so that each cause is stated once. Within a state, single catalogs come before the groups that share
 * a cause.
 */
export function entriesOf(rows: Row[]): Entry[] {
  const keyed = rows.map((row) => {
    const all = notesOn(row);
    const [first] = all;
    const parts = new Map(first?.parts.map((part) => [impersonal(part.text, row), part]));
    const key = `${row.state} ${first?.note[0]} ${[...parts.keys()][0]}`;
    return { row, notes: all.map(({ note }) => note), parts, key };
  });
  return groupsOf(keyed, ({ key }) => key)
    .flatMap((group): Entry[] => {
      const [{ row, notes, parts, key }, ...others] = group;
      if (group.length <= SHOWN_APART)
        return group.map((one) => ({ rows: [one.row], key, cause: undefined, exact: true, notes: [one.notes] }));
      const shared = new Map([...parts].filter(([plain]) => others.every((one) => one.parts.has(plain))));
      const exact = others.every((one) =>
        [...shared].every(([plain, { text }]) => one.parts.get(plain)?.text === text),
      );
      const cause: Note | undefined = notes[0] && [notes[0][0], joinParts([...shared.values()])];
      const unsaid = group.map((one): Note[] => {
        const own = [...one.parts].filter(([plain]) => !shared.has(plain)).map(([, part]) => part);
        const later = one.notes
          .slice(1)
          .filter(([, text]) => !own.some((part) => [text, holdSentence(text)].includes(part.text)));
        return own.length > 0 ? [['Also', joinParts(own)], ...later] : later;
      });
      return [{ rows: [row, ...others.map((one) => one.row)], key, cause, exact, notes: unsaid }];
    })
    .sort(
      (a, b) =>
        ORDER.indexOf(a.rows[0].state) - ORDER.indexOf(b.rows[0].state) ||
        Math.sign(a.rows.length - 1) - Math.sign(b.rows.length - 1),
    );
}

/**
 * Masks the names, times and digests in a clause, so that two catalogs with the same problem get the same text. Hosts
 * and status codes stay.
 */
function impersonal(clause: string, { cluster, namespace, name, record }: Row): string {
  const image = referenceOf(record?.follow ?? record?.image ?? '');
  const own = [cluster, namespace, name, record?.pod, image?.tag, ...(image?.repository.split('/') ?? [])];
  // A catalog or its repository may be named "catalog", and the words "the catalog" must not count as that name.
  return clause
    .replace(/\bthe catalog\b/gi, 'it')
    .replace(/\bPod \S+:/g, 'Pod *:')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z|\b[0-9a-f]{12,}\b|\b(\d+(\.\d+)? ?(ms|[dhms]))+\b/g, '*')
    .replace(/\w[\w.-]*\w|\w/g, (word) => (own.includes(word) || word.startsWith(`${name}-`) ? '*' : word))
    .replace(/\*(\/\*)+/g, '*');
}
