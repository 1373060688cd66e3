import type { Clock } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { firstFew } from '../../base/lists.ts';
import { withoutUserInfo } from '../../domain/image/reference.ts';
import { pullSecretsOf } from '../../domain/olm/catalog-pods.ts';
import type { CatalogSource } from '../../domain/olm/catalog-source.ts';
import type { Subscription } from '../../domain/olm/subscription.ts';
import { fetchBundle } from './fetch.ts';
import { jobStateOf, stuckBundles } from './jobs.ts';
import { nextBundle, type UnpackSite } from './next-bundle.ts';
import { INVALID, reportOn, type UnpackOutcome, type UnpackReport } from './report.ts';
import { laterFailure, seesCatalogsIn, unpackConditions } from './subscription.ts';
import { type Freeing, listJobs, rehearseSupply, resumeOlm, supplyBundle } from './supply.ts';

interface Request {
  subscription: Subscription;
  catalog: CatalogSource;
  /** The bundle image that the user named. If unset, the bundle is worked out from the catalog. */
  image: string | undefined;
  dryRun: boolean;
  timeoutMs: number;
  clock: Clock;
  say(message: string): void;
}

const LISTED = 10;

/**
 * Unpacks the bundle that a Subscription waits for. Two sources must agree on the bundle: the catalog or the user, and
 * a Job that OLM made.
 */
export async function unpackForSubscription(site: UnpackSite, request: Request): Promise<UnpackReport> {
  const { api } = site;
  const { subscription, catalog, clock, timeoutMs, say } = request;
  const { namespace } = catalog.metadata;
  const where = { namespace, subscription: `${subscription.metadata.namespace}/${subscription.metadata.name}` };
  const doctor = `run \`catalog-poller doctor -n ${subscription.metadata.namespace}\``;
  const stuck = async (): Promise<string[]> => stuckBundles(await listJobs(api, namespace));
  const wayOn = (images: string[]): string =>
    images.length > 0 ? offer(images, request) : `If the install stays stuck, ${doctor}.`;

  if (unpackConditions(subscription).length === 0) {
    return reportOn(null, where, 'not-waiting', `OLM reports no bundle that it waits for. ${wayOn([])}`);
  }
  // Refuse a catalog that OLM doesn't use for this Subscription. Otherwise the Subscription's author could make an
  // administrator's run use another namespace's secrets and Jobs.
  if (!seesCatalogsIn(subscription, namespace)) {
    throw new PollerError(
      'refused',
      `OLM does not list catalog ${namespace}/${catalog.metadata.name} in this Subscription's status.catalogHealth, and uses only catalogs of namespace ${subscription.metadata.namespace} and the global one. Check spec.sourceNamespace and --catalog, or ${doctor}.`,
    );
  }

  let wanted: { image: string; csv: string | null } | null = request.image ? { image: request.image, csv: null } : null;
  if (!wanted) {
    say(`Reading catalog ${namespace}/${catalog.metadata.name}, to find this Subscription's bundle.`);
    wanted = await nextBundle(site, catalog, subscription).catch(async (error: unknown) => {
      if (!(error instanceof PollerError)) throw error;
      const message = `Can't tell which bundle is this Subscription's. ${error.message} ${wayOn(await stuck())}`;
      throw new PollerError(error.code, message);
    });
  }
  const jobs = await listJobs(api, namespace);
  const isStuck = wanted !== null && jobStateOf(wanted.image, jobs).kind === 'stuck';
  // If the bundle is the Subscription's currentCSV, it was already unpacked. The unpack condition is then stale, or
  // concerns another Subscription.
  if (!wanted || (!isStuck && wanted.csv !== null && wanted.csv === subscription.status.currentCSV)) {
    const others = stuckBundles(jobs);
    const message = `This Subscription has no bundle of its own to unpack. ${wayOn(others)}`;
    return reportOn(null, where, others.length > 0 ? 'waiting' : 'not-waiting', message);
  }

  const bundle = await fetchBundle(site.sources, wanted.image, pullSecretsOf(catalog));
  const report = (outcome: UnpackOutcome, message: string): UnpackReport => reportOn(bundle, where, outcome, message);
  const { packed } = bundle;
  if (packed.problems.length > 0) return report('invalid', INVALID);
  if (wanted.csv !== null && packed.csv !== wanted.csv) {
    throw new PollerError(
      'in-doubt',
      `The catalog lists ${wanted.image} as ${wanted.csv}, but it holds ${packed.csv}. Correct the catalog or the image.`,
    );
  }

  const place = { image: wanted.image, namespace, owner: null };
  const freeing: Freeing = { api, clock, subscription, bundle, place, timeoutMs, say };
  // Rehearse with dry runs, so that a missing right shows before the first write.
  const steps = await rehearseSupply(freeing);
  if (request.dryRun) return report('would-free', `A real run would ${steps.join(', then ')}. Nothing was written.`);
  if (!(await supplyBundle(freeing))) {
    throw new PollerError(
      'in-doubt',
      `OLM has made no Job for ${wanted.image} in namespace ${namespace}, so it may want another bundle, and none was supplied. ${wayOn(await stuck())}`,
    );
  }

  const { resumed, latest } = await resumeOlm(freeing);
  if (resumed) {
    const plan = latest.status.installPlanRef.name;
    return report('freed', `OLM took ${packed.csv}${plan ? `, and goes on with InstallPlan ${plan}` : ''}.`);
  }
  const failure = laterFailure(latest);
  const why = failure ? `fails: ${failure.message || failure.reason}` : 'still waits';
  return report('waiting', `${packed.csv} is unpacked, but OLM ${why}. ${wayOn(failure ? [] : await stuck())}`);
}

/**
 * Suggests unpacking the other stuck bundles. OLM installs a namespace's bundles together, so a stuck dependency or
 * another Subscription's bundle blocks this one too.
 */
function offer(images: string[], { subscription: { metadata }, catalog }: Request): string {
  const listed = firstFew(images.map(withoutUserInfo), LISTED);
  return `Unpack Jobs in namespace ${catalog.metadata.namespace} are stuck for ${listed}. If the install needs one of them, run \`catalog-poller unpack IMAGE --for-subscription ${metadata.name} -n ${metadata.namespace}\` with that image.`;
}
