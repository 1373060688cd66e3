import { timestamp } from '../../base/time.ts';
import { isBehind, type Judgement } from '../drift/verdict.ts';
import { configsBehind, type ImageContent, imagesNamed } from '../image/content.ts';
import { parseImageID } from '../image/digest.ts';
import type { ClosedEpisode, OpenEpisode } from './state.ts';

/** The open episode, and those that this check has closed. */
export interface Episodes {
  open: OpenEpisode | undefined;
  closed: ClosedEpisode[];
}

/** What one check saw of the only pod that serves. */
export interface ServingLook {
  judgement: Judgement;
  runningImageID: string;
  registryDigest: string;
  instance: string;
  /** True if the poller started the pod, or asked OLM for it. */
  ours: boolean;
  /** True if the poller wrote the pod's image in the spec, whoever started the pod. */
  committed: boolean;
  /** True if a pin brought the image, and the pin has since been removed. */
  pinned: boolean;
  trigger: string;
  /** What the digests in the state contain. */
  contents: ImageContent[];
}

export function closeEpisode(
  { open, closed }: Episodes,
  now: number,
  ending: Pick<ClosedEpisode, 'outcome'> & Partial<ClosedEpisode>,
): Episodes {
  if (!open) return { open, closed };
  const { instance: _instance, lastAttempt: _attempt, heldBy: _heldBy, waiting: _waiting, ...fields } = open;
  return { open: undefined, closed: [...closed, { ...fields, ...ending, closedAt: timestamp(now) }] };
}

/** Opens, updates or closes an episode from what a check saw. A check that shows nothing new changes nothing. */
export function withLook(episodes: Episodes, look: ServingLook, history: ClosedEpisode[], now: number): Episodes {
  const { judgement, runningImageID, registryDigest } = look;
  if (isBehind(judgement)) {
    const open = episodes.open ?? begin(look, now);
    const content = judgement.comparison.target;
    // The delay starts again for each new content. Otherwise a push late in the delay would skip most of it.
    const same = open.waiting && (open.waiting.content === content || open.registryDigest === registryDigest);
    const waiting = same || !content ? open.waiting : { content, since: timestamp(now) };
    return { ...episodes, open: { ...open, registryDigest, reason: reasonOf(judgement), waiting } };
  }
  const ended = episodes.open ? closeEpisode(episodes, now, endingOf(episodes.open, look)) : episodes;
  const listed = [...history, ...ended.closed].some(
    (episode) =>
      episode.outcome === 'same-content' &&
      episode.runningImageID === runningImageID &&
      episode.registryDigest === registryDigest,
  );
  if (judgement.reason !== 'same-content' || listed) return ended;
  return closeEpisode({ ...ended, open: begin(look, now) }, now, { outcome: 'same-content' });
}

/**
 * Records a change of the serving content that `withLook` would miss. Either the change happened between two checks, or
 * the tag has already moved on again.
 */
export function withSwap(
  episodes: Episodes,
  look: ServingLook,
  comparedImageID: string | undefined,
  now: number,
): Episodes {
  const { open } = episodes;
  const before = open?.runningImageID ?? comparedImageID;
  const behind = isBehind(look.judgement);
  if (!before || before === look.runningImageID) return episodes;
  if (look.pinned) return closeEpisode(episodes, now, { outcome: 'pinned' });
  if (open && !behind) return episodes;

  const { runningDigest } = look.judgement.comparison;
  const ours = look.committed || (open !== undefined && look.ours && open.instance !== look.instance);
  // A runtime may report a new imageID for the same content. Only different configs, or our own roll, prove a change.
  const was = parseImageID(before)?.digest ?? '';
  // If both imageIDs belong to one index, the pod has only moved to a node of another platform.
  const moved = look.contents.some((content) =>
    [was, runningDigest].every((digest) => imagesNamed(content, digest, null).length > 0),
  );
  if ((moved && !ours) || (isRunning(was, look) ?? !ours)) return episodes;

  const tagged = open?.registryDigest ?? look.registryDigest;
  const begun = open ?? { ...begin(look, now), runningImageID: before, reason: 'new-content' as const };
  return closeEpisode({ ...episodes, open: begun }, now, {
    registryDigest: !behind || isRunning(tagged, look) ? tagged : runningDigest,
    outcome: ours ? 'rolled' : 'rolled-externally',
  });
}

/** Whether the pod runs this digest's content. Returns null if the configs of either are unknown. */
function isRunning(digest: string, { judgement, contents }: ServingLook): boolean | null {
  const { runningConfigs, platform } = judgement.comparison;
  const configs = configsBehind(digest, contents, platform);
  if (configs.length === 0 || runningConfigs.length === 0) return null;
  // With the platform unknown, either side may list the configs of all platforms.
  const shared = configs.filter((config) => runningConfigs.includes(config));
  return shared.length === Math.min(configs.length, runningConfigs.length);
}

function endingOf(open: OpenEpisode, look: ServingLook): Pick<ClosedEpisode, 'outcome'> & Partial<ClosedEpisode> {
  const { judgement, runningImageID, registryDigest, instance, ours } = look;
  // A new pod doesn't count as a roll if it runs the same content as the old pod.
  const swapped =
    open.runningImageID !== runningImageID && !isRunning(parseImageID(open.runningImageID)?.digest ?? '', look);
  // The tag may have moved again since the last check, and the new pod runs what it holds now.
  if (swapped) return { outcome: ours && open.instance !== instance ? 'rolled' : 'rolled-externally', registryDigest };
  if (judgement.reason === 'node-agrees') return { outcome: 'node-agrees' };
  return { outcome: open.registryDigest === registryDigest ? 'same-content' : 'reverted' };
}

function reasonOf({ reason }: Judgement): OpenEpisode['reason'] {
  return reason === 'same-digest' || reason === 'node-agrees' ? 'same-content' : reason;
}

function begin(look: ServingLook, now: number): OpenEpisode {
  return {
    openedAt: timestamp(now),
    runningImageID: look.runningImageID,
    registryDigest: look.registryDigest,
    trigger: look.trigger,
    reason: reasonOf(look.judgement),
    attempts: 0,
    lastError: null,
    instance: look.instance,
  };
}
