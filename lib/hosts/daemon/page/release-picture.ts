import { html } from 'hono/html';
import { firstFew } from '../../../base/lists.ts';
import { oneLine } from '../../../base/text.ts';
import { formatDuration } from '../../../base/time.ts';
import { shortDigest } from '../../../domain/image/digest.ts';
import { badge, digest, fold, idOf, type Markup, nameOf, pathOf, prose } from './parts.ts';
import type { FleetRelease } from './releases.ts';
import { digestOn, type Row } from './rows.ts';
import { healthOf, STATES } from './standing.ts';

const NAMED = 3;

/** Draws a release with a column for each stage. In each column, the clusters in the same situation share a box. */
export function releasePicture(release: FleetRelease, unread: string[], now: number): Markup {
  const { tag, newest, stages, rows } = release;
  const reached = rows.filter((row) => !row.stale && digestOn(row) === newest).length;
  const lost = rows.filter(({ stale }) => stale).length;
  const unit = new Set(rows.map(({ cluster }) => cluster)).size === rows.length ? 'clusters' : 'catalogs';
  const progress = newest
    ? html`the newest, ${digest(newest)}, is on ${reached} of ${rows.length} ${unit}${lost > 0 && `, and ${lost} can't be read`}`
    : 'its newest digest is not known';
  const link = (row: Row): Markup =>
    html`<a href="${pathOf(row)}">${unit === 'clusters' ? row.cluster : `${nameOf(row)} on ${row.cluster}`}</a> `;
  const box = (alike: [Row, ...Row[]]): Markup => {
    const [{ state, record, stale }] = alike;
    const rest = alike.length > NAMED + 1 ? alike.slice(NAMED) : [];
    const { tone } = STATES[state].tone === 'bad' ? STATES[state] : healthOf(record?.health, stale);
    return html`<li class="box ${tone}"><p class="names">${alike.slice(0, alike.length - rest.length).map(link)}</p>
${rest.length > 0 && fold(idOf('alike', pathOf(alike[0])), html`${rest.length} others`, html`<p class="names">${rest.map(link)}</p>`)}
${standing(alike[0], newest, now)}</li>`;
  };
  return html`<figure class="panel release" id="${idOf('release', tag)}">
<figcaption><b>${tag}</b> <span class="soft">${progress}${unread.length > 0 && `; nothing is known of ${firstFew(unread, NAMED)}`}</span></figcaption>
<ol class="${stages.length > 1 ? 'stages' : 'at-once'}">${stages.map((stage) => html`<li><ul>${stage.map(box)}</ul></li>`)}</ol></figure>`;
}

function standing(row: Row, newest: string | null, now: number): Markup {
  const { record, stale, state } = row;
  const served = digestOn(row);
  const chip = served
    ? html`<span class="chip${served === newest ? ' newest' : ''}"><code>${shortDigest(served)}</code>${served === newest ? ' newest' : ''}</span>`
    : html`<span class="chip">serves nothing</span>`;
  const own = !['in-sync', 'soaking', 'stale', 'not-serving', 'operator-failed', 'failed', 'health-unknown'].includes(
    state,
  );
  const why = !stale && record?.healthReason;
  return html`<p class="marks">${chip} ${badge(healthOf(record?.health, stale))} ${own && badge(STATES[state])}</p>
${why && html`<p class="soft">${oneLine(why, 160)}</p>`}${!stale && wait(row, now)}`;
}

function wait({ record, detail, state, release }: Row, now: number): Markup | null {
  if (!release) return null;
  const texts = release.waits.map(({ text }) => oneLine(prose(text), 160));
  const waits = html`<p class="soft">${digest(release.digest)} waits for ${texts.join(', and then ')}</p>`;
  if (state !== 'soaking' || !detail) return waits;
  const left = Date.parse(record?.soakEndsAt ?? '') - now;
  const said = left > 0 ? `${formatDuration(left)} of soak left` : 'The soak is over';
  return html`<p class="soak"><progress max="${detail.soakMs}" value="${Math.max(0, detail.soakMs - left)}" aria-label="Soak"></progress>
<b>${said}</b></p>${waits}`;
}
