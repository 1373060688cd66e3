import { readOlmObjects } from '../../adapters/kube/subscriptions.ts';
import { asPollerError, hasCode, PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';
import { timestamp } from '../../base/time.ts';
import type { PlanObjection } from '../../domain/approval/objection.ts';
import { foreseePlan, outlookBasis, type PlanOutlook } from '../../domain/approval/outlook.ts';
import type { PlanInQuestion, PlanSituation } from '../../domain/approval/situation.ts';
import { Undecided } from '../../domain/resolution/effort.ts';
import { type Library, Unread } from '../../domain/resolution/library.ts';
import { Offers } from '../../domain/resolution/offers.ts';
import { tenantsOf } from '../../domain/resolution/tenant.ts';
import { readerFor } from '../content/reader.ts';
import { NO_SECRETS } from '../content/serving.ts';
import type { Pass } from '../context.ts';
import type { PlanCatalogs } from './plan-catalogs.ts';
import { rightsAhead } from './plan-rights.ts';

/**
 * Compares the pending plan with what the catalogs serve now, or returns an objection that says why that can't be done.
 * Each catalog's imageID is noted before its content is read. So if a catalog changes during the read, the outlook is
 * outdated at once.
 */
export async function makeOutlook(
  pass: Pass,
  situation: PlanSituation,
  { members }: PlanInQuestion,
  planCatalogs: PlanCatalogs,
): Promise<PlanOutlook | PlanObjection> {
  const { namespace, operators } = situation;
  const served: PlanOutlook['served'] = {};
  const reader = readerFor(pass, `plans ${namespace}`);
  const library: Library = new Map();
  const read = async (catalog: string): Promise<Offers> => {
    served[catalog] = (await planCatalogs.imageIDsOf([catalog])).get(catalog) ?? null;
    const { graph, exact } = await reader.served(catalog);
    if (exact) return new Offers(catalog, graph);
    throw new PollerError(
      'not-found',
      'The catalog has no running pod, or the registry no longer has the image that the catalog serves.',
    );
  };
  try {
    const catalogs = operators.flatMap((operator) => operator.catalogs);
    const objects = await readOlmObjects(pass.api, catalogs, [namespace]);
    const [tenant] = tenantsOf(catalogs[0] ?? '', objects);
    if (!tenant) return unread('its Subscriptions have just changed');
    const bundles = members.map(({ bundle }) => bundle);
    for (;;) {
      try {
        const foresight = foreseePlan(bundles, tenant, objects.csvs, library);
        const rights = await rightsAhead(situation, foresight, tenant, library, reader.imageFinder(NO_SECRETS));
        const { offers: _, ...kept } = foresight;
        return { at: timestamp(pass.clock.now()), basis: outlookBasis(situation), served, ...kept, ...rights };
      } catch (error) {
        if (!(error instanceof Unread)) throw error;
        const content = await read(error.catalog).catch((failure: unknown) => {
          if (hasCode(failure, 'still-reading')) throw failure;
          return { unreadable: `that can't be read: ${clauseOf(failure)}` };
        });
        library.set(error.catalog, content);
      }
    }
  } catch (error) {
    if (error instanceof Undecided) return unread(error.message);
    const waits = hasCode(error, 'still-reading') && pass.reads.outlivesPass;
    const reading = unread("the catalog's image, or a bundle, is still being read", 'catalog-reading');
    return waits ? reading : unread(clauseOf(error));
  }
}

function unread(why: string, code: PlanObjection['code'] = 'catalog-unread'): PlanObjection {
  return { code, cause: `it is not known whether the catalog still offers the plan (${why})` };
}

export function clauseOf(error: unknown): string {
  return oneLine(asPollerError(error).message.replace(/\.$/, ''), 400);
}
