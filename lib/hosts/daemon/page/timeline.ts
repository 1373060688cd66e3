import { html } from 'hono/html';
import { firstFew, groupsOf } from '../../../base/lists.ts';
import { counted } from '../../../base/text.ts';
import { formatDuration, MINUTE } from '../../../base/time.ts';
import { shortDigest } from '../../../domain/image/digest.ts';
import { type EpisodeRecord, isEndedByPin, isPin } from '../../../domain/record/records.ts';
import { copyable, digest, fold, idOf, type Markup, moment, nameOf, pathOf, prose } from './parts.ts';
import type { Standing } from './standing.ts';

const CHANGES_LISTED = 8;
/** Catalogs that change further apart than this, as the stages of a promotion do, get lines of their own. */
const TOGETHER_WITHIN = 5 * MINUTE;
const NOTHING = html`<p class="panel empty">The poller knows of no earlier drift.</p>`;

const OUTCOMES = new Map<string, Standing>([
  ['open', { tone: 'warn', label: 'fell behind' }],
  ['rolled', { tone: 'good', label: 'rolled' }],
  ['rolled-externally', { tone: 'good', label: 'rolled outside the poller' }],
  ['reverted', { tone: 'quiet', label: 'tag reverted' }],
  ['same-content', { tone: 'quiet', label: 'same content' }],
  ['node-agrees', { tone: 'quiet', label: 'node agrees' }],
]);

function outcomeOf(episode: EpisodeRecord): Standing {
  if (isEndedByPin(episode)) return { tone: 'quiet', label: 'drift ended by a pin' };
  const { outcome, lastError } = episode;
  const standing = OUTCOMES.get(outcome) ?? { tone: 'quiet', label: outcome };
  return outcome === 'open' && lastError ? { tone: 'bad', label: 'fell behind, and failed to roll' } : standing;
}

/** A roll is dated by its end, which may be long after the drift began. */
const timeOf = ({ openedAt, closedAt }: EpisodeRecord): number => Date.parse(closedAt ?? openedAt);
const newestFirst = (episodes: EpisodeRecord[]): EpisodeRecord[] => episodes.toSorted((a, b) => timeOf(b) - timeOf(a));

function item(id: string, episode: EpisodeRecord, content: Markup, now: number): Markup {
  return html`<li class="${outcomeOf(episode).tone}" id="${id}"><span class="when soft">${moment(timeOf(episode), now)}</span><div>${content}</div></li>`;
}

const changeOf = (one: EpisodeRecord): string => `${outcomeOf(one).label} ${one.registryDigest}`;

/**
 * Groups the episodes that made the same change at about the same time. The newest group comes first, and each group
 * starts with its oldest episode.
 */
function together(episodes: EpisodeRecord[]): [EpisodeRecord, ...EpisodeRecord[]][] {
  const starts = new Map<string, number>();
  const keyOf = (one: EpisodeRecord): string => {
    const change = changeOf(one);
    if (!(timeOf(one) - (starts.get(change) ?? Number.NaN) <= TOGETHER_WITHIN)) starts.set(change, timeOf(one));
    return `${change} ${starts.get(change)}`;
  };
  return groupsOf(newestFirst(episodes).reverse(), keyOf).reverse();
}

/**
 * Lists the recent changes on all clusters. One push to a shared image is one line, dated by its first catalog.
 * `unread` names the clusters whose history has not been read.
 */
export function recentChanges(
  episodes: EpisodeRecord[],
  unread: string[],
  severalClusters: boolean,
  now: number,
): Markup {
  const items = together(episodes)
    .slice(0, CHANGES_LISTED)
    .map((alike) => {
      const [first] = alike;
      const catalogs = groupsOf(alike, pathOf).length;
      const took = timeOf(alike.at(-1) ?? first) - timeOf(first);
      const outcome = html`<span class="outcome">${outcomeOf(first).label}</span> <span class="soft">${catalogs > 1 && took >= 1000 && `within ${formatDuration(took)} `}· ${isEndedByPin(first) && 'the tag was at '}${digest(first.registryDigest)}</span>`;
      const who =
        catalogs > 1
          ? html`<a href="/?q=${shortDigest(first.registryDigest)}">${counted(catalogs, 'catalog', 'catalogs')}</a>`
          : html`<a href="${pathOf(first)}">${nameOf(first)}${severalClusters && ` on ${first.cluster}`}</a>`;
      return item(idOf('change', changeOf(first), `${timeOf(first)}`), first, html`${who} ${outcome}`, now);
    });
  const gap =
    unread.length > 0 && html`<p class="panel empty">The history of ${firstFew(unread)} has not been read yet.</p>`;
  return html`${gap}${items.length > 0 ? html`<ol class="panel timeline">${items}</ol>` : !gap && NOTHING}`;
}

function digestsOf(id: string, episode: EpisodeRecord): Markup {
  const { runningImageID: running, registryDigest: other } = episode;
  if (isEndedByPin(episode)) {
    const whole = html`<p>Served ${copyable(running, 'the image that served')}</p><p>Tag ${copyable(other, "the tag's digest")}</p>`;
    return fold(id, html`${digest(running)} served, and the tag was at ${digest(other)}`, whole);
  }
  const whole = html`<p>From ${copyable(running, 'the earlier image')}</p><p>To ${copyable(other, 'the later digest')}</p>`;
  return fold(id, html`${digest(running)} → ${digest(other)}`, whole);
}

/** Lists all the episodes of one catalog. */
export function catalogHistory(episodes: EpisodeRecord[] | null, now: number): Markup {
  if (!episodes) return html`<p class="panel empty">The history has not been read yet.</p>`;
  const items = newestFirst(episodes).map((episode) => {
    const { openedAt, closedAt, runningImageID, registryDigest, trigger, attempts, lastError, impact } = episode;
    const lasted = (closedAt ? Date.parse(closedAt) : now) - Date.parse(openedAt);
    const facts = [
      lasted >= 1000 && (closedAt ? `after ${formatDuration(lasted)} behind` : `behind for ${formatDuration(lasted)}`),
      !isPin(episode) && `found by ${trigger}`,
      attempts > 1 && `${attempts} attempts`,
    ];
    const id = idOf('episode', openedAt, runningImageID, registryDigest);
    const content = html`<p><span class="outcome">${outcomeOf(episode).label}</span> <span class="soft">${facts.filter(Boolean).join(' · ')}</span></p>
${impact && html`<p><b>Impact${impact.digest !== registryDigest && html` of ${digest(impact.digest)}`}:</b> ${impact.summary}</p>`}
${lastError && html`<p class="${closedAt ? 'soft' : ''}"><b>${closedAt ? 'Past error' : 'Last error'}:</b> ${prose(lastError)}</p>`}
${digestsOf(`${id}-digests`, episode)}`;
    return item(id, episode, content, now);
  });
  return items.length > 0 ? html`<ol class="panel timeline">${items}</ol>` : NOTHING;
}
