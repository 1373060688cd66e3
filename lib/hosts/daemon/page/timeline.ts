import { html } from 'hono/html';
import { groupsOf } from '../../../base/lists.ts';
import { counted } from '../../../base/text.ts';
import { formatDuration } from '../../../base/time.ts';
import { shortDigest } from '../../../domain/image/digest.ts';
import { type EpisodeRecord, isEndedByPin, isPin } from '../../../domain/record/records.ts';
import { ago, copyable, digest, fold, idOf, type Markup, nameOf, pathOf, utc } from './parts.ts';
import type { Standing } from './standing.ts';

const CHANGES_LISTED = 8;
const NOTHING = html`<p class="panel empty">The poller knows of no earlier drift.</p>`;

const OUTCOMES = new Map<string, Standing>([
  ['open', { tone: 'warn', label: 'fell behind' }],
  ['rolled', { tone: 'good', label: 'rolled' }],
  ['rolled-externally', { tone: 'good', label: 'found rolled by another' }],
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
  return html`<li class="${outcomeOf(episode).tone}" id="${id}"><span class="when soft">${ago(timeOf(episode), now)}</span><div>${content}</div></li>`;
}

/** For the fleet. One push to a shared image is one line. */
export function recentChanges(episodes: EpisodeRecord[], severalClusters: boolean, now: number): Markup {
  const keyOf = (one: EpisodeRecord): string => `${outcomeOf(one).label} ${one.registryDigest}`;
  const items = groupsOf(newestFirst(episodes), keyOf)
    .slice(0, CHANGES_LISTED)
    .map((alike) => {
      const [latest] = alike;
      const catalogs = groupsOf(alike, pathOf).map(([one]) => one);
      const link = (one: EpisodeRecord): Markup =>
        html`<a href="${pathOf(one)}">${nameOf(one)}${severalClusters && ` on ${one.cluster}`}</a>`;
      const outcome = html`<span class="outcome">${outcomeOf(latest).label}</span> <span class="soft">· ${isEndedByPin(latest) && 'the tag was at '}${digest(latest.registryDigest)}</span>`;
      const who =
        catalogs.length > 1
          ? html`<a href="/?q=${shortDigest(latest.registryDigest)}">${counted(catalogs.length, 'catalog', 'catalogs')}</a>`
          : link(latest);
      return item(idOf('change', keyOf(latest)), latest, html`${who} ${outcome}`, now);
    });
  return items.length > 0 ? html`<ol class="panel timeline">${items}</ol>` : NOTHING;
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

/** For one catalog, in full. */
export function catalogHistory(episodes: EpisodeRecord[], now: number): Markup {
  const items = newestFirst(episodes).map((episode) => {
    const { openedAt, closedAt, runningImageID, registryDigest, trigger, attempts, lastError, impact } = episode;
    const lasted = (closedAt ? Date.parse(closedAt) : now) - Date.parse(openedAt);
    const facts = [
      utc(timeOf(episode)),
      lasted >= 1000 && (closedAt ? `after ${formatDuration(lasted)} behind` : `behind for ${formatDuration(lasted)}`),
      !isPin(episode) && `found by ${trigger}`,
      attempts > 1 && `${attempts} attempts`,
    ];
    const id = idOf('episode', openedAt, runningImageID, registryDigest);
    const content = html`<p><span class="outcome">${outcomeOf(episode).label}</span> <span class="soft">${facts.filter(Boolean).join(' · ')}</span></p>
${impact && html`<p><b>Impact:</b> ${impact.summary}</p>`}
${lastError && html`<p class="${closedAt ? 'soft' : ''}"><b>${closedAt ? 'Past error' : 'Last error'}:</b> ${lastError}</p>`}
${digestsOf(`${id}-digests`, episode)}`;
    return item(id, episode, content, now);
  });
  return items.length > 0 ? html`<ol class="panel timeline">${items}</ol>` : NOTHING;
}
