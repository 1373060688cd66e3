import { messageOf } from '../../base/errors.ts';
import { shortDigest } from '../../domain/image/digest.ts';
import { shownImage } from '../../domain/image/reference.ts';
import { episodeRecord, type LogRecord, type MilestoneRecord, type Subject } from '../../domain/record/records.ts';
import type { Step } from '../../domain/roll/step.ts';
import type { EventType } from '../../domain/state/events.ts';
import type { CatalogEvent } from '../../domain/state/state.ts';
import type { Pass } from '../context.ts';
import type { Driver } from '../drivers/driver.ts';

/** The events that become a Kubernetes Event and a log line. The line is a `catalog.notice` unless it is named here. */
const PUBLISHED: Partial<Record<EventType, { reason: string; normal?: true; line?: MilestoneRecord['event'] }>> = {
  'drift-detected': { reason: 'DriftDetected', normal: true, line: 'drift.detected' },
  'roll-finished': { reason: 'Rolled', normal: true, line: 'roll.finished' },
  'roll-failed': { reason: 'RollFailed', line: 'roll.failed' },
  'rolled-back': { reason: 'RolledBack' },
  'crashed-after-roll': { reason: 'CrashedAfterRoll' },
  pinned: { reason: 'Pinned', normal: true },
  'signature-held': { reason: 'SignatureHeld' },
  bypassed: { reason: 'Bypassed' },
  'digest-missing': { reason: 'DigestMissing' },
  'put-back': { reason: 'PutBack' },
  'change-proposed': { reason: 'ChangeProposed', normal: true },
  'controls-changed': { reason: 'ControlsChanged' },
  'health-failed': { reason: 'HealthFailed' },
  'health-recovered': { reason: 'HealthRecovered', normal: true },
};

const DONE: Partial<Record<Step['kind'], string>> = {
  create: 'started candidate',
  commit: 'changed spec.image to the image of',
  promote: 'promoted',
  discard: 'discarded',
  retire: 'retired',
  restore: 'restored',
  delete: 'deleted',
  finish: 'finished with',
  'request-poll': 'back-dated the last poll',
};

const DONE_BY_CATALOGD: typeof DONE = { finish: 'finished', 'request-poll': 'removed status.lastUnpacked' };

/** Writes one catalog's steps to the log, and its events to the log and the cluster. */
export class Recorder {
  readonly #pass: Pass;
  readonly #subject: Subject;
  #lastMessage = '';

  constructor(pass: Pass, subject: Subject) {
    this.#pass = pass;
    this.#subject = subject;
  }

  step(step: Step): void {
    const pod = ('pod' in step ? step.pod?.metadata.name : step.kind === 'create' ? step.name : null) ?? null;
    const verb = (this.#subject.kind === 'ClusterCatalog' ? DONE_BY_CATALOGD : DONE)[step.kind];
    const image = step.kind === 'commit' && !pod && step.change.image;
    const done = image
      ? `changed the spec to ${image.includes('@') ? shortDigest(image) : shownImage(image)}`
      : [verb, pod].filter(Boolean).join(' ');
    this.progress(step.kind, done ? `${done} (${step.why})` : step.why, pod);
    if (step.kind === 'commit') for (const warning of step.warnings ?? []) this.#pass.warn(warning);
  }

  progress(step: string, message: string, pod: string | null = null): void {
    if (message !== this.#lastMessage) this.#pass.report({ event: 'roll.step', ...this.#subject, step, pod, message });
    this.#lastMessage = message;
  }

  async publish(driver: Driver, events: Omit<CatalogEvent, 'at'>[]): Promise<void> {
    const { clock, report, warn } = this.#pass;
    for (const { type, key, message, digest, episode } of events) {
      if (episode && type !== 'pinned') report({ event: 'episode.closed', ...episodeRecord(this.#subject, episode) });
      const published = PUBLISHED[type];
      if (!published) continue;
      const { reason, normal, line } = published;
      const first = await driver
        .createEvent({ reason, warning: !normal, message, key }, clock.now())
        .catch((error: unknown) => {
          warn(`No Kubernetes Event was recorded: ${messageOf(error)}`);
          return true;
        });
      const image = shownImage(driver.view.image);
      const record: LogRecord = line
        ? { event: line, ...this.#subject, image, registryDigest: digest ?? null, message }
        : { event: 'catalog.notice', ...this.#subject, notice: type, image, message };
      if (first) report(record);
    }
  }
}
