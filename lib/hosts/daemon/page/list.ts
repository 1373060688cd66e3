import { html } from 'hono/html';
import { firstFew, groupsOf } from '../../../base/lists.ts';
import { counted, oneLine } from '../../../base/text.ts';
import { formatDuration, MINUTE } from '../../../base/time.ts';
import { isPersonsChoice, originLine } from './origin.ts';
import { badge, digest, fold, idOf, type Markup, moment, nameOf, pathOf, prose } from './parts.ts';
import { digestOn, type Entry, entriesOf, type Note, type Row } from './rows.ts';
import { STATES } from './standing.ts';

/** How many entries of one state are shown before the rest are folded away, so that the next state is not far below. */
const ENTRIES_SHOWN = 20;
/** A list this short has its folds open. */
const ALL_SHOWN = 30;
const NOTE_LENGTH = 400;
const RECENT_MS = 15 * MINUTE;

export interface ListOptions {
  severalClusters: boolean;
  /** The reader asked for this state, so nothing is folded away. */
  oneState: boolean;
  now: number;
}

/** `named` has the catalogs whose whole name the reader has typed. They come first, whatever their state. */
export function catalogList(named: Row[], others: Row[], options: ListOptions): Markup {
  const open = options.oneState || named.length + others.length <= ALL_SHOWN;
  const items = [...itemsOf('named', named, true, options), ...itemsOf('', others, open, options)];
  return html`<ul class="panel catalogs" id="catalogs">${items}</ul>`;
}

function itemsOf(part: string, rows: Row[], open: boolean, options: ListOptions): Markup[] {
  const item = (entry: Entry): Markup =>
    entry.rows.length > 1
      ? sharedCause({ ...entry, key: part + entry.key }, open, options)
      : catalogRow(entry.rows[0], entry.notes[0], options);
  return groupsOf(entriesOf(rows), (entry) => entry.rows[0].state).flatMap((entries) => {
    const rest = open ? [] : entries.splice(ENTRIES_SHOWN);
    const [{ state }] = entries[0].rows;
    const count = rest.reduce((sum, entry) => sum + entry.rows.length, 0);
    const summary = html`${badge(STATES[state])} <b>${count} more</b>`;
    const more = html`<li id="${idOf('more', state)}">${fold(idOf('rest', state), summary, html`<ul>${rest.map(item)}</ul>`)}</li>`;
    return [...entries.map(item), ...(count > 0 ? [more] : [])];
  });
}

function sharedCause({ rows, key, cause, exact, notes }: Entry, open: boolean, options: ListOptions): Markup {
  const clusters = [...new Set(rows.map(({ cluster }) => cluster))];
  const names = firstFew([...new Set(rows.map(nameOf))], 3);
  const where = html` <span class="soft">${names}${options.severalClusters && `; on ${firstFew(clusters, 3)}`}</span>`;
  const said = cause && note([exact ? cause[0] : `${cause[0]}, for example`, cause[1]]);
  const summary = html`${badge(STATES[rows[0].state])} <b>${counted(rows.length, 'catalog', 'catalogs')}</b>${where}${said}`;
  const list = html`<ul>${rows.map((row, at) => catalogRow(row, notes[at], options))}</ul>`;
  return html`<li id="${idOf('cause', key)}">${fold(idOf('fold', key), summary, list, open)}</li>`;
}

function catalogRow(row: Row, notes: Note[] | undefined, { severalClusters, now }: ListOptions): Markup {
  const { cluster, namespace, kind, record, state, stale, checkedAt } = row;
  const origin = row.detail?.serving;
  const offered = record?.verdict === 'drifted' && (record.next ?? record.registryDigest);
  const facts = [
    !namespace && kind,
    record?.driftSince && `behind ${formatDuration(now - Date.parse(record.driftSince))}`,
    record?.health === 'settling' && !stale && 'settling',
    record?.follow && 'locked',
    record?.enforced === false && html`<b class="warn tinted">not enforced</b>`,
    checkedAt !== null && (stale || now - checkedAt > RECENT_MS) && html`checked ${moment(checkedAt, now)}`,
  ];
  return html`<li class="row" id="${idOf(pathOf(row))}">${badge(STATES[state])}
<a href="${pathOf(row)}">${nameOf(row)}${severalClusters && html` <span class="soft">on ${cluster}</span>`}</a>
<span class="digests soft">${record?.serving && digest(digestOn(row))}${offered && html` → ${digest(offered)}`}</span>
<span class="facts soft">${facts.map((fact) => fact && html`<span>${fact}</span> `)}</span>${notes?.map(note)}
${origin && isPersonsChoice(origin) && html`<span class="note soft origin">${originLine(origin, now)}</span>`}</li>`;
}

function note([label, text]: Note): Markup {
  return html`<span class="note"><b>${label}:</b> ${prose(text.length > NOTE_LENGTH ? oneLine(text, NOTE_LENGTH) : text)}</span>`;
}
