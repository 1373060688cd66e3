import type { KubeApi } from '../../adapters/kube/api.ts';
import { readV1Objects } from '../../adapters/kube/extensions.ts';
import { readOlmObjects } from '../../adapters/kube/subscriptions.ts';
import { asPollerError } from '../../base/errors.ts';
import type { Operator } from '../../domain/health/operator.ts';
import type { UpgradeOption } from '../../domain/readiness/judge.ts';
import type { OlmObjects } from '../../domain/resolution/tenant.ts';
import type { V1Objects } from '../../domain/resolution/v1/objects.ts';
import type { UpgradeVerdict } from '../../domain/resolution/verdict.ts';
import { assess, type ImpactAssessment, type Other } from '../../reconcile/impact/assess.ts';
import { assessExtensions } from '../../reconcile/impact/assess-extensions.ts';

/** Returns a catalog's content, either as it is now or as it would be on the target version of OpenShift. */
type Contents = (catalog: string) => Promise<Other>;

/** The names by which resolution knows an operator's catalogs. */
export function catalogKeysOf({ kind, catalogs }: Operator): string[] {
  return kind === 'Subscription' ? catalogs : catalogs.map((one) => one.replace('clustercatalog/', ''));
}

/**
 * Forecasts the versions to which OLM would upgrade a cluster's operators. If anything can't be read, the verdict is
 * `unknown`.
 */
export class OperatorForecasts {
  readonly #api: KubeApi;
  readonly #subscribed: string[];
  readonly #within: string[];
  #v0: Promise<OlmObjects> | undefined;
  #v1: Promise<V1Objects> | undefined;

  constructor(api: KubeApi, operators: Operator[], namespace: string | undefined) {
    this.#api = api;
    this.#subscribed = operators.flatMap(({ kind, catalogs }) => (kind === 'Subscription' ? catalogs : []));
    this.#within = namespace ? [namespace] : [];
  }

  /**
   * Forecasts one operator's upgrade. If `channel` is given, the forecast assumes that the spec names that channel. For
   * a ClusterExtension this also drops the version range, and an empty `channel` means any channel.
   */
  async verdict(operator: Operator, contents: Contents, channel?: string): Promise<UpgradeVerdict> {
    try {
      const { moves } = await (operator.kind === 'Subscription'
        ? this.#assessSubscription(operator, contents, channel)
        : this.#assessExtension(operator, contents, channel));
      const found = moves.find(({ consumer }) => consumer.name === operator.name);
      return found?.verdict ?? { outcome: 'unknown', message: 'The operator is being changed or deleted. Try again.' };
    } catch (error) {
      return { outcome: 'unknown', message: asPollerError(error).message };
    }
  }

  /**
   * Returns the forecast for the operator's current spec, and then one for each change of the spec that may reach other
   * versions.
   */
  async options(operator: Operator, contents: Contents): Promise<UpgradeOption[]> {
    const [catalog] = catalogKeysOf(operator);
    if (catalog === undefined) return [];
    const options: UpgradeOption[] = [{ verdict: await this.verdict(operator, contents) }];
    if (operator.kind === 'ClusterExtension') {
      const verdict = await this.verdict(operator, contents, '');
      return [...options, { verdict, change: 'widen its channels or its version range' }];
    }
    // Ignore a failure here, because the first verdict already says why the catalog can't be read.
    const content = await contents(catalog).catch(() => undefined);
    for (const { name } of content?.graph.packages.find((one) => one.name === operator.package)?.channels ?? []) {
      if (name === operator.channel) continue;
      options.push({ verdict: await this.verdict(operator, contents, name), change: `switch to channel ${name}` });
    }
    return options;
  }

  async #assessSubscription(operator: Operator, other: Contents, channel?: string): Promise<ImpactAssessment> {
    const [catalog = ''] = catalogKeysOf(operator);
    this.#v0 ??= readOlmObjects(this.#api, this.#subscribed, this.#within);
    const all = await this.#v0;
    const isBeside = ({ metadata }: { metadata: { namespace: string } }): boolean =>
      metadata.namespace === operator.namespace;
    const subscriptions = all.subscriptions
      .filter(isBeside)
      .map((one) =>
        channel && one.metadata.name === operator.name ? { ...one, spec: { ...one.spec, channel } } : one,
      );
    const objects = { ...all, subscriptions, csvs: all.csvs.filter(isBeside) };
    return assess(catalog, (await other(catalog)).graph, { objects, other, before: async () => null });
  }

  async #assessExtension(operator: Operator, other: Contents, channel?: string): Promise<ImpactAssessment> {
    this.#v1 ??= readV1Objects(this.#api);
    const all = await this.#v1;
    const extensions = structuredClone(all.extensions.filter(({ metadata }) => metadata.name === operator.name));
    if (channel !== undefined)
      for (const { spec } of extensions)
        Object.assign(spec.source.catalog, { channels: channel ? [channel] : [], version: '' });
    // Start with the catalog of the highest priority, as resolution does. The other catalogs may never be needed.
    const [first] = all.catalogs
      .filter(({ metadata }) => catalogKeysOf(operator).includes(metadata.name))
      .sort((a, b) => (b.spec.priority ?? 0) - (a.spec.priority ?? 0));
    const catalog = first?.metadata.name ?? '';
    const site = { objects: { ...all, extensions }, other, before: async () => null };
    return assessExtensions(catalog, (await other(catalog)).graph, site);
  }
}
