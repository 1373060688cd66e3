import { existsSync } from 'node:fs';
import { systemClock as clock } from '../../../base/clock.ts';
import { asPollerError, PollerError } from '../../../base/errors.ts';
import { quoted } from '../../../base/text.ts';
import { withoutUserInfo } from '../../../domain/image/reference.ts';
import { ImageReads } from '../../../reconcile/content/image-reads.ts';
import { diffBetween } from '../../../tools/diff/between.ts';
import { type FleetItem, type FleetReport, fleetReport, worstStatus } from '../../../tools/diff/fleet.ts';
import { LocalContent } from '../../../tools/diff/local-content.ts';
import { type DiffReport, type DiffResult, harmStatus, type Status } from '../../../tools/diff/report.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import type { ClusterFlags } from '../flags.ts';
import { noSuchCatalog, pathOrImage, select } from '../selection.ts';
import { type Format, render, type Terminal } from '../terminal.ts';
import { diffMarkdown } from '../views/diff/markdown.ts';
import { diffText } from '../views/diff/text.ts';

interface DiffFlags extends Omit<ClusterFlags, 'output'> {
  output: Format | 'markdown';
  to?: string;
  filename?: string[];
  catalog?: string;
  failOn?: 'harm';
  checkImages?: boolean;
}

export async function diff(
  first: string,
  second: string | undefined,
  flags: DiffFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  const { env } = terminal;
  const misuse = second === undefined ? misuseOfName(first, flags) : misuseOfPair(flags);
  if (misuse) throw new PollerError('usage', misuse);
  const { report, status } = await (second === undefined
    ? inClusters(first, flags, env)
    : between(first, second, flags, env));
  const { output } = flags;
  terminal.out(output === 'markdown' ? diffMarkdown(report) : render(output, report, () => diffText(report)));
  return EXIT[flags.failOn ? harmStatus(report) : status];
}

function misuseOfName(name: string, { filename, catalog }: DiffFlags): string | undefined {
  if (filename || catalog !== undefined)
    return 'Saved objects need both the old and the new content. Run: catalog-poller diff FROM TO -f FILE... --catalog NAME';
  if (/^[./]|[:@]/.test(name) || (name.includes('/') && existsSync(name)))
    return `${quoted(withoutUserInfo(name))} is not a catalog's name. To compare two images or paths, run: catalog-poller diff FROM TO`;
  return undefined;
}

function misuseOfPair(flags: DiffFlags): string | undefined {
  if (flags.to !== undefined)
    return 'The new content is named twice. Run either `catalog-poller diff FROM TO` or `catalog-poller diff NAME --to TO`.';
  if (flags.context ?? flags.cluster ?? (flags.filename ? undefined : flags.namespace))
    return `diff FROM TO uses no cluster. Leave out ${flags.filename ? '' : '-n, '}--context and --cluster, or run: catalog-poller diff NAME --to TO`;
  if (flags.filename)
    return flags.catalog ? undefined : 'Say which catalog of the saved objects this content is for: --catalog NAME.';
  if (flags.catalog !== undefined)
    return '--catalog names a catalog of saved objects. Add -f FILE, or run: catalog-poller diff NAME --to TO';
  if (flags.checkImages)
    return '--check-images looks up the images that Subscriptions need, so it needs Subscriptions. Add -f FILE and --catalog NAME, or run: catalog-poller diff NAME --to TO';
  return undefined;
}

async function between(from: string, to: string, flags: DiffFlags, env: NodeJS.ProcessEnv): Promise<DiffResult> {
  const catalog = select(flags.catalog, flags.namespace);
  const saved = flags.filename && {
    paths: flags.filename,
    catalog,
    checkImages: Boolean(flags.checkImages),
  };
  // Two paths need no registry client, which is slow to load. A config file is checked in any case.
  let opened: ReturnType<typeof registryClient> | undefined;
  const client = (): ReturnType<typeof registryClient> => {
    opened ??= registryClient(flags.config, env);
    return opened;
  };
  if (flags.config ?? env.CATALOG_POLLER_CONFIG) await client();
  const local = new LocalContent(async (source, read) => (await client())(source, read), new ImageReads());
  return diffBetween(local, pathOrImage(from), pathOrImage(to), saved);
}

async function registryClient(config: string | undefined, env: NodeJS.ProcessEnv): Promise<LocalContent['withImage']> {
  const { localImages, localSettings } = await import('../../../adapters/registry/local-images.ts');
  return localImages(localSettings(config, env), clock);
}

async function inClusters(
  argument: string,
  flags: DiffFlags,
  env: NodeJS.ProcessEnv,
): Promise<{ report: DiffReport | FleetReport; status: Status }> {
  const selection = select(argument, flags.namespace);
  const to = flags.to === undefined ? undefined : pathOrImage(flags.to);
  const question = { selection, to, checkImages: Boolean(flags.checkImages) };
  const [{ connect, anyCatalog }, { diffRunning }] = await Promise.all([
    import('../connect.ts'),
    import('../../../tools/diff/running.ts'),
  ]);
  const fleet = connect({ ...flags, output: 'table' }, env, clock);
  // --context overrides the config file that the environment names. That holds for registries as it does for clusters.
  const client = await registryClient(flags.config, flags.context ? { ...env, CATALOG_POLLER_CONFIG: undefined } : env);
  const local = new LocalContent(client, fleet.reads);
  const { clusters } = fleet.config;
  const results = await Promise.all(
    clusters.map(async (cluster): Promise<{ item: FleetItem; status: Status }> => {
      const subject = { cluster: cluster.name, namespace: selection.namespace ?? null, name: selection.name ?? '' };
      try {
        const catalog = await anyCatalog(fleet.api(cluster.name), cluster, selection);
        if (!catalog) throw noSuchCatalog(selection);
        subject.namespace = catalog.metadata.namespace;
        const { report, status } = await diffRunning(fleet, cluster, catalog, question, local);
        return { item: { ...subject, error: null, ...report }, status };
      } catch (failure) {
        if (clusters.length === 1) throw failure;
        const error = asPollerError(failure).message;
        return { item: { ...subject, error, verdict: 'unknown', complete: false }, status: 'unchecked' };
      }
    }),
  );
  const items = results.map(({ item }) => item);
  const [only] = items;
  return {
    report: items.length === 1 && only?.error === null ? only : fleetReport(items),
    status: worstStatus(results.map(({ status }) => status)),
  };
}
