import type { Clock } from '../../base/clock.ts';
import { SECOND } from '../../base/time.ts';
import { NAMESPACE_NAME } from '../../domain/olm/labels.ts';
import { type Csv, originOf, type Place, placeKey } from './csv.ts';
import type { CopyFault } from './faults.ts';
import type { CsvInventory } from './inventory.ts';

const PAUSE = SECOND;

interface Sorted {
  lasting: CopyFault[];
  /** The differences that are too recent to be called faults, because OLM may still be catching up. */
  settling: CopyFault[];
}

/**
 * Reads the faulty copies again, because the lists are not one snapshot and a deletion leaves no timestamp. A fault
 * counts only if it is old, and if neither its original nor any of that original's faulty copies changes during a
 * pause. A copy that changes twice while its original doesn't is reported as `contested`.
 */
export async function lookAgain(
  faults: CopyFault[],
  inventory: CsvInventory,
  isRecent: (time: number) => boolean,
  clock: Clock,
): Promise<Sorted> {
  const old = faults.filter(({ since }) => !isRecent(since));
  const busy = inventory.copies.filter((copy) => {
    const original = inventory.originalOf(copy);
    return original && isRecent(copy.writtenAt) && !isRecent(original.writtenAt);
  });
  const suspects = new Map<string, Place>([...old, ...busy].map((place) => [placeKey(place), place]));
  if (suspects.size === 0) return { lasting: [], settling: faults };
  const homes = [...old.map(homeOf), ...busy.map((copy) => homeOf({ origin: originOf(copy), name: copy.name }))];
  const places = new Map([...suspects, ...homes.map((home): [string, Place] => [placeKey(home), home])]);
  const look = async (wanted: Place[]): Promise<Map<string, string>> => {
    await clock.sleep(PAUSE);
    return inventory.versionsOf(wanted.filter(({ namespace }) => NAMESPACE_NAME.test(namespace)));
  };

  const second = await look([...places.values()]);
  const moved = (place: Place): boolean =>
    second.get(placeKey(place)) !== inventory.csvs.get(placeKey(place))?.resourceVersion;
  const restless = inventory.copies.filter(
    (copy) => suspects.has(placeKey(copy)) && moved(copy) && !moved({ namespace: originOf(copy), name: copy.name }),
  );
  const third = restless.length > 0 ? await look(restless) : second;
  const contested = restless
    .filter((copy) => third.has(placeKey(copy)) && third.get(placeKey(copy)) !== second.get(placeKey(copy)))
    .map((copy) => contest(copy, inventory.originalOf(copy)));

  const fought = new Set(contested.map(placeKey));
  const rest = faults.filter((fault) => fault.kind === 'clash' || !fought.has(placeKey(fault)));
  const stirring = new Set(
    rest
      .filter((fault) => fault.kind !== 'clash' && !isRecent(fault.since) && (moved(fault) || moved(homeOf(fault))))
      .map((fault) => placeKey(homeOf(fault))),
  );
  const settles = (fault: CopyFault): boolean => isRecent(fault.since) || stirring.has(placeKey(homeOf(fault)));
  return { lasting: [...rest.filter((fault) => !settles(fault)), ...contested], settling: rest.filter(settles) };
}

function homeOf({ origin, name }: Pick<CopyFault, 'origin' | 'name'>): Place {
  return { namespace: origin, name };
}

function contest(copy: Csv, original: Csv | undefined): CopyFault {
  const evidence = [
    'its resourceVersion differed at each of three readings, while the original stayed the same',
    ...(copy.editors.length > 0 ? [`written by ${copy.editors.join(', ')}`] : []),
  ];
  const { namespace, name, writtenAt: since } = copy;
  return { kind: 'contested', namespace, name, origin: originOf(copy), copy, original, evidence, since };
}
