import { type ContentEntry, ContentStore } from '../../adapters/kube/content-store.ts';
import { readV1Objects } from '../../adapters/kube/extensions.ts';
import type { Stored } from '../../adapters/kube/state-store.ts';
import { readOlmObjects } from '../../adapters/kube/subscriptions.ts';
import type { Found } from '../../adapters/registry/image-sources.ts';
import { asPollerError, hasCode, messageOf } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { type Impact, isInDoubt, subscriberNameOf } from '../../domain/catalog/impact.ts';
import type { ImpactAnswer, ImpactSummary, Observation } from '../../domain/observation.ts';
import type { CatalogIdentity } from '../../domain/olm/catalog.ts';
import { type UpgradeGraph, withImagesOf } from '../../domain/resolution/graph.ts';
import { namespacedName } from '../../domain/resolution/tenant.ts';
import { changingBeside } from '../../domain/resolution/v1/objects.ts';
import { byAge } from '../../domain/resolution/v1/problems.ts';
import { contentsOf } from '../../domain/state/digests.ts';
import type { Content } from '../content/image-reads.ts';
import { type CatalogReader, contentKey, onHostOf, READ_WITH_LONGER_TIMEOUT, readerFor } from '../content/reader.ts';
import type { Pass } from '../context.ts';
import { assess, type ImpactAssessment } from './assess.ts';
import { assessExtensions } from './assess-extensions.ts';

type Finding = [
  status: ImpactAnswer['status'],
  result: ImpactSummary['result'],
  summary: string,
  assessment?: ImpactAssessment,
];

const SHOWN = 3;

/**
 * Works out what a roll would do to one catalog's Subscriptions or ClusterExtensions.
 * Image content is cached. Subscriptions and ClusterExtensions are read again at every check.
 */
export class ImpactGate {
  readonly #pass: Pass;
  readonly #reader: CatalogReader;
  readonly #store: ContentStore;
  readonly #isV1: boolean;
  /** The keys of the content in the store. The key of the target digest comes first. */
  #kept: string[] | undefined;
  #unsaved: { entries: ContentEntry[]; needed: Set<string> } | undefined;

  constructor(pass: Pass, identity: CatalogIdentity) {
    this.#pass = pass;
    this.#isV1 = identity.kind === 'ClusterCatalog';
    this.#reader = readerFor(pass, identity.uid);
    this.#store = new ContentStore(pass.api, pass.states.namespace, identity);
  }

  async assess(observation: Observation, found: Found): Promise<ImpactAnswer> {
    const [status, result, summary, whole] = await this.#find(observation, found).catch((error: unknown): Finding => {
      const { code, message: sentence } = asPollerError(error);
      const message = sentence.replace(/\.$/, '');
      if (code !== 'still-reading') return ['failed', 'unknown', `it can't be evaluated: ${message}`];
      if (this.#pass.reads.outlivesPass) return ['reading', 'unknown', 'an image that it needs is still being read'];
      return ['failed', 'unknown', `it can't be evaluated: ${message} (${READ_WITH_LONGER_TIMEOUT})`];
    });
    return {
      status,
      assessment: { digest: found.digest, result, summary: oneLine(summary.replace(/\.$/, ''), 800) },
      findings: whole && {
        impacts: whole.impacts,
        notes: whole.notes,
        rightsChecked: whole.checked.includes('rights'),
      },
    };
  }

  /**
   * Saves the content that was read, for later passes. The state's ConfigMap owns the saved content, so it must exist
   * first.
   */
  async keep(stored: Stored): Promise<void> {
    if (!this.#unsaved) return;
    const { entries, needed } = this.#unsaved;
    this.#unsaved = undefined;
    this.#kept = entries.map(({ key }) => key);
    const trimmed = entries.map((one) => ({ ...one, graph: one.graph && withImagesOf(one.graph, needed) }));
    await this.#store.write([entries, trimmed, trimmed.slice(0, 1)], stored).catch((error: unknown) => {
      if (!hasCode(error, 'conflict'))
        this.#pass.warn(
          `The content of a catalog image could not be saved, so every check downloads that image again. ${messageOf(error)}`,
        );
    });
  }

  async #find(observation: Observation, found: Found): Promise<Finding> {
    const { view, drift, locked } = observation;
    const { catalogDir } = view;
    const catalog = namespacedName(view.identity);
    const reader = this.#reader;
    const comparison = (locked?.comparison ?? drift.serving)?.comparison;
    const { target, platform, runningConfigs = [], runningDigest = '' } = comparison ?? {};
    // Key the serving content by its config digest where possible. The content was saved under that key when it was the
    // target, so it is found even if the registry has forgotten the image.
    const running = (runningConfigs.length === 1 && runningConfigs[0]) || runningDigest;
    const [nextKey, runningKey] = [contentKey(target ?? found.digest, catalogDir), contentKey(running, catalogDir)];
    this.#kept ??= await this.#load();

    const part = { platform, catalogDir };
    const seen = contentsOf(observation.state.digests);
    const id = { digest: runningDigest, bare: false };
    const pulled = { id, find: onHostOf(found), configs: runningConfigs, seen, name: running };
    // Reads the serving content. A failure is safe to ignore, because without the old content all harm counts as new.
    const served = async (): Promise<Content | null> => {
      try {
        return runningDigest ? await reader.readPulled('before', pulled, part) : null;
      } catch (error) {
        if (hasCode(error, 'still-reading')) throw error;
        return null;
      }
    };
    const before = async (): Promise<UpgradeGraph | null> => (await served())?.graph ?? null;

    const { graph, problems, v1Problems = [] } = await reader.read('next', found, part, target ?? found.digest);
    let assessment: ImpactAssessment | undefined;
    try {
      if (!graph) return ['final', 'unknown', `it can't be evaluated: ${problems[0]}`];
      const aged = this.#isV1 && v1Problems.length > 0 ? byAge(v1Problems, (await served())?.v1Problems ?? []) : null;
      const faults = aged?.fresh.map(({ message }) => message) ?? problems;
      if (faults.length > 0) return ['final', 'harmful', `the new content is invalid: ${listed(faults)}`];
      const { api } = this.#pass;
      const site = {
        before,
        other: reader.served,
        findImage: reader.imageFinder(view.secrets),
        kubeVersion: () => api.kubeVersion(),
      };
      const objects = this.#isV1 ? await readV1Objects(api) : undefined;
      const changing = objects && changingBeside(view.identity.name, objects);
      if (changing) return ['failed', 'unknown', `it can't be evaluated while ClusterCatalog ${changing} is changing`];
      assessment = objects
        ? await assessExtensions(view.identity.name, graph, { ...site, objects })
        : await assess(catalog, graph, { ...site, objects: await readOlmObjects(api, [catalog]) });
      assessment.notes.push(...(aged?.notes ?? []));
    } finally {
      this.#note([nextKey, runningKey, ...reader.used], assessment);
    }
    const trimmed = this.#kept.filter((key) => key !== runningKey);
    if (trimmed.length === 0 || assessment.bundles.every(({ images }) => images)) {
      const [status, result, summary] = findingOn(assessment, this.#isV1 ? 'ClusterExtension' : 'Subscription');
      return [status, result, summary, assessment];
    }
    // The saved content was trimmed to fit, and lacks the image names of a bundle that is now needed. Read the content
    // again.
    for (const key of trimmed) reader.known.delete(key);
    this.#kept = [];
    return this.#find(observation, found);
  }

  async #load(): Promise<string[]> {
    const entries = await this.#store.read().catch(() => []);
    for (const { key, ...content } of entries) this.#reader.known.set(key, content);
    return entries.map(({ key }) => key);
  }

  #note(keys: string[], assessment: ImpactAssessment | undefined): void {
    const entries = [...new Set(keys)].flatMap((key) => {
      const content = this.#reader.known.get(key);
      if (!content) return [];
      const { graph, problems, v1Problems, bundle } = content;
      return { key, graph, problems, v1Problems, bundle };
    });
    const isKept = entries[0]?.key === this.#kept?.[0] && entries.every(({ key }) => this.#kept?.includes(key));
    const needed = [
      ...(assessment?.bundles ?? []),
      ...(assessment?.impacts ?? []).flatMap(({ installed }) => installed ?? []),
    ];
    if (!isKept) this.#unsaved = { entries, needed: new Set(needed.map(({ name }) => name)) };
  }
}

function findingOn({ impacts, untouched, notes, checked, mayClear }: ImpactAssessment, kind: Impact['kind']): Finding {
  const summarize = (shown: Impact[]): string => listed(shown.map(describe));
  const harmed = impacts.filter(({ newHarm }) => newHarm);
  if (harmed.length > 0) return ['final', 'harmful', [summarize(harmed), listed(notes)].filter(Boolean).join('; ')];
  const unknown = impacts.filter(isInDoubt);
  const doubts = unknown.filter((one) => !untouched.includes(one));
  if (doubts.length > 0) return [mayClear ? 'failed' : 'final', 'unknown', summarize(doubts)];
  const old = impacts.filter((one) => one.harmful || isInDoubt(one));
  const moved = impacts.filter(({ outcome, harmful }) => outcome !== 'current' && outcome !== 'unknown' && !harmful);
  const changes = moved.length > 0 ? summarize(moved) : old.length > 0 ? '' : `no ${kind} changes`;
  const isUpgrade = moved.some(({ installed }) => installed) && old.length === 0;
  const rights = isUpgrade && checked.includes('rights') ? 'no upgrade gains admin rights' : '';
  const parts = [old.length > 0 ? `no new harm, though ${summarize(old)}` : '', changes, rights, listed(notes)];
  return ['final', 'safe', parts.filter(Boolean).join('; ')];
}

function describe(impact: Impact): string {
  return `${impact.kind} ${subscriberNameOf(impact)}: ${impact.message}`;
}

function listed(items: string[]): string {
  const shown = items.slice(0, SHOWN).map((item) => item.replace(/\.$/, ''));
  return [...shown, ...(items.length > SHOWN ? [`and ${items.length - SHOWN} more`] : [])].join('; ');
}
