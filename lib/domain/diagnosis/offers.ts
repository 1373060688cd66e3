import type { UpgradeGraph } from '../resolution/graph.ts';
import { isObjectName } from './commands.ts';
import type { DiagnosedCause } from './finding.ts';
import { kubectl, nameOr, RESTART_OLM } from './next-steps.ts';
import type { Of } from './objects.ts';
import type { CatalogOffer, ObjectSnapshot } from './snapshot.ts';

type Subscription = Of<'Subscription'>;

export const CHOICES = { name: 'package', channel: 'channel', startingCSV: 'version' };
const SHOWN = 20;

/**
 * Builds the list of what a catalog offers from its PackageManifests. Returns undefined if none comes from that
 * catalog, because the package server may merely have failed to reach the catalog.
 */
export function offerIn(manifests: Of<'PackageManifest'>[], catalog: string, whole: boolean): CatalogOffer | undefined {
  const packages = manifests
    .filter(({ status }) => `${status.catalogSourceNamespace}/${status.catalogSource}` === catalog)
    .map(({ metadata, status }) => ({
      name: metadata.name,
      defaultChannel: status.defaultChannel,
      // Older package servers give only a channel's head.
      channels: status.channels.map(({ name, currentCSV, entries }) => ({
        name,
        versions: [...new Set([currentCSV, ...entries.map((entry) => entry.name)])].filter(Boolean),
        partial: entries.length === 0,
      })),
    }));
  return packages.length > 0
    ? { catalog, source: `The PackageManifests of ${catalog}`, whole, exact: true, packages }
    : undefined;
}

export function offerOfGraph(catalog: string, { graph, exact }: { graph: UpgradeGraph; exact: boolean }): CatalogOffer {
  return {
    catalog,
    source: exact ? `The content of ${catalog}` : `The tag of ${catalog}, whose running image can't be read`,
    whole: true,
    exact,
    packages: graph.packages.map(({ name, defaultChannel, channels }) => ({
      name,
      defaultChannel,
      channels: channels.map(({ name, offered, others, rest = [] }) => ({
        name,
        // A channel that can't be put in order has all its entries in `rest`.
        versions: (offered ? [...offered, ...others] : rest).map((entry) => entry.name),
        partial: false,
      })),
    })),
  };
}

/** Whether the catalog has the CSV. Returns undefined if too little of the catalog's content is known to tell. */
export function offersCsv(
  { packages, whole, exact }: CatalogOffer,
  csv: string,
  ofPackage?: string,
): boolean | undefined {
  if (!exact) return undefined;
  if (packages.some(({ channels }) => channels.some(({ versions }) => versions.includes(csv)))) return true;
  const own = packages.find(({ name }) => name === ofPackage);
  const searched = own ? [own] : packages;
  return (own || whole) && !searched.some(({ channels }) => channels.some(({ partial }) => partial))
    ? false
    : undefined;
}

export function offerTo(snapshot: ObjectSnapshot, { spec }: Subscription): CatalogOffer | undefined {
  return offerFrom(snapshot, `${spec.sourceNamespace}/${spec.source}`);
}

export function offerFrom(snapshot: ObjectSnapshot, catalog: string): CatalogOffer | undefined {
  return (
    snapshot.offers.find((offer) => offer.catalog === catalog) ??
    offerIn(snapshot.all('PackageManifest'), catalog, false)
  );
}

/**
 * A command that lists the packages of the Subscription's catalog. The command selects by label, because the package
 * server answers a request by name from any catalog that has the package.
 */
export function listPackages(snapshot: ObjectSnapshot, { metadata, spec }: Subscription, ...more: string[]): string {
  const catalog = nameOr('CATALOG', spec.source);
  return kubectl(snapshot, metadata.namespace, 'get', 'packagemanifests', '-l', `catalog=${catalog}`, ...more);
}

function listed(names: string[]): string {
  const more = names.length - SHOWN;
  return `${names.slice(0, SHOWN).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** Sorts the names by their likeness to `wrong`, which is measured in shared runs of three letters. */
function likest(names: string[], wrong: string): string[] {
  const runs = [
    ...wrong
      .slice(0, 100)
      .toLowerCase()
      .matchAll(/(?=(.{3}))/g),
  ].map(([, run = '']) => run);
  return names
    .map((name) => ({ name, shared: runs.filter((run) => name.includes(run)).length }))
    .sort((a, b) => b.shared - a.shared || a.name.length - b.name.length)
    .map(({ name }) => name);
}

function choicesIn(
  { packages, whole }: CatalogOffer,
  { spec }: Subscription,
  field: keyof typeof CHOICES,
): { names: string[]; text: string } | undefined {
  if (field === 'name') {
    const names = likest([...new Set(packages.map(({ name }) => name))], spec.name);
    return { names, text: `${whole ? 'the packages are' : 'the packages include'} ${listed(names)}` };
  }
  const own = packages.find(({ name }) => name === spec.name);
  if (!own) return undefined;
  if (field === 'channel') {
    const names = own.channels.map(({ name }) => name);
    const others = names.filter((name) => name !== own.defaultChannel);
    const first = names.includes(own.defaultChannel) ? [`${own.defaultChannel} (the default)`] : [];
    return { names, text: `the channels of ${own.name} are ${listed([...first, ...others])}` };
  }
  const names = [
    ...new Set(own.channels.flatMap(({ name, versions }) => (!spec.channel || name === spec.channel ? versions : []))),
  ];
  return { names, text: `the versions${spec.channel && ` in ${spec.channel}`} include ${listed(names)}` };
}

/**
 * Lists the packages, channels or versions that the Subscription could name instead. If those are not known, the remedy
 * has the command that lists them.
 */
export function rightChoices(
  snapshot: ObjectSnapshot,
  subscription: Subscription | undefined,
  field: keyof typeof CHOICES,
): Pick<DiagnosedCause, 'evidence' | 'remedy'> {
  const correct = `Correct spec.${field}`;
  if (!subscription)
    return {
      evidence: [],
      remedy: `${correct}. To list what the catalogs offer, run kubectl get packagemanifests -o yaml`,
    };
  const offer = offerTo(snapshot, subscription);
  const choices = offer && choicesIn(offer, subscription, field);
  if (!offer || !choices?.names.length) {
    const columns = { channel: '.status.channels[*].name', startingCSV: '.status.channels[*].entries[*].name' };
    const only =
      field === 'name' || !isObjectName(subscription.spec.name)
        ? []
        : ['--field-selector', `metadata.name=${subscription.spec.name}`];
    const output = field === 'name' ? [] : ['-o', `jsonpath={.items[*]${columns[field]}}`];
    return {
      evidence: [],
      remedy: `${correct}. To list the ${CHOICES[field]}s, run ${listPackages(snapshot, subscription, ...only, ...output)}`,
    };
  }
  return {
    evidence: [`${offer.source}: ${choices.text}`],
    remedy: choices.names.includes(subscription.spec[field])
      ? `The catalog seems to have that ${CHOICES[field]} now, so OLM's cached copy of the catalog may be stale. OLM keeps its copy for 30 minutes. To drop the copy sooner, ${RESTART_OLM}`
      : `${correct}: ${choices.text}.`,
  };
}
