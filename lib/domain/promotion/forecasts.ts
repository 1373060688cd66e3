import { groupsOf } from '../../base/lists.ts';
import { MINUTE, timestamp } from '../../base/time.ts';
import type { Consumer } from '../catalog/impact.ts';
import type { Upgrade, UpgradeForecast, UpgradeHop } from '../evidence/upgrade.ts';
import type { Operator } from '../health/operator.ts';
import { fingerprint } from '../image/digest.ts';
import { referenceOf } from '../image/reference.ts';
import type { UpgradeGraph } from '../resolution/graph.ts';
import type { Offer } from '../resolution/offer.ts';
import type { UpgradeVerdict } from '../resolution/verdict.ts';
import { originsOf } from './origins.ts';

/** How long a forecast is reused if it also depends on what other catalogs serve. */
const OTHER_CATALOGS_LAST = 10 * MINUTE;

/** A forecast, or why it could not be made this time. `reading` is true if the image is still being read. */
export type ForecastAnswer = UpgradeForecast | { unavailable: string; reading: boolean };

/** The operators on this cluster that matter to a forecast for one catalog. */
export interface Resident {
  /** The operators that use the catalog, and whose upgrades decide which digest the catalog takes. */
  own: Operator[];
  /**
   * The operators that use the catalog, but whose InstallPlans the poller approves. Their upgrades are judged plan by
   * plan.
   */
  selfApproved?: Operator[];
  /** The operators of other catalogs that OLM resolves together with the operators above. */
  neighbours: Operator[];
}

/** What OLM would do with one Subscription or ClusterExtension. */
export interface Move {
  namespace: string;
  consumer: Consumer;
  verdict: UpgradeVerdict;
}

/** A fingerprint of an operator. It changes with the operator's spec and with its installed version. */
function markOfOperator({ uid, generation, installed, csv }: Operator): string {
  return fingerprint(uid, generation, installed?.name ?? '', csv);
}

/** A fingerprint of all the operators that a forecast depends on. */
export function basisOf({ own, selfApproved = [], neighbours }: Resident): string {
  const apart = selfApproved.map((one) => `self-approved ${markOfOperator(one)}`);
  return fingerprint([...[...own, ...neighbours].map(markOfOperator), ...apart].sort().join());
}

/** Whether this Subscription's upgrades, and the dependencies that they pull in, are left to its InstallPlans. */
export function isSelfApproved({ selfApproved = [] }: Resident, namespace: string, name: string): boolean {
  return selfApproved.some((one) => one.namespace === namespace && one.name === name);
}

export function isCurrent(forecast: UpgradeForecast, resident: Resident, now: number): boolean {
  const expired = forecast.usesOtherCatalogs && now - Date.parse(forecast.at) > OTHER_CATALOGS_LAST;
  return !expired && forecast.basis === basisOf(resident);
}

/** The upgrades of an outdated forecast whose own operators have not changed since. */
export function stillExpected({ upgrades }: UpgradeForecast, { own }: Resident): Upgrade[] {
  const marks = new Set(own.map(markOfOperator));
  return upgrades.filter(({ operator }) => operator && marks.has(operator));
}

/** A key that is the same for two upgrades if they go from the same version along the same path. */
export function upgradeKey({ package: name, from, path }: Upgrade): string {
  return JSON.stringify([name, from, path]);
}

/**
 * Reduces an impact assessment to the upgrades that promotion must judge. An upgrade that OLM can't start yet still
 * counts, because OLM will carry it out later.
 */
export function forecastOf(
  moves: Move[],
  graph: UpgradeGraph | null,
  resident: Resident,
  { usesOtherCatalogs, doubt }: Pick<UpgradeForecast, 'usesOtherCatalogs' | 'doubt'>,
  now: number,
): UpgradeForecast {
  const operators = new Map(resident.own.map((one) => [`${one.namespace}/${one.name}`, one]));
  const upgrades = moves.flatMap(({ namespace, consumer, verdict: { path = [], pulls = [] } }): Upgrade[] => {
    if (isSelfApproved(resident, namespace, consumer.name)) return [];
    const operator = operators.get(`${namespace}/${consumer.name}`);
    const channel = operator?.channel ?? '';
    const from = consumer.installed?.name ?? null;
    const [first, second] = path;
    const origins =
      graph && first && second
        ? originsOf(graph, consumer.package, channel.split(',').filter(Boolean), first.name).filter(
            (one) => one !== from,
          )
        : [];
    const own = {
      ...{ package: consumer.package, channel, from, path: path.map(hopOf) },
      ...(origins.length > 0 && { origins }),
      ...(operator && { operator: markOfOperator(operator) }),
    };
    const dependencies = groupsOf(pulls, (offer) => offer.package).map((offers) => {
      const [{ package: name, channel: itsChannel }] = offers;
      return { package: name, channel: itsChannel, from: null, path: offers.map(hopOf) };
    });
    return [...(path.length > 0 ? [own] : []), ...dependencies];
  });
  const distinct = [...new Map(upgrades.map((one) => [upgradeKey(one), one])).values()];
  return {
    at: timestamp(now),
    basis: basisOf(resident),
    usesOtherCatalogs,
    upgrades: distinct,
    ...(doubt && { doubt }),
  };
}

export function hopOf({ name, version, images }: Offer): UpgradeHop {
  const bundleDigest = referenceOf(images?.[0] ?? '')?.digest;
  return { name, version, ...(bundleDigest && { bundleDigest }) };
}
