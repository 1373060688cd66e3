import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { readLock } from '../../domain/olm/lock.ts';
import { ownerOf, pollField } from '../../domain/olm/owners.ts';
import { readSaved } from '../../domain/olm/pin.ts';
import type { PolicyReading } from '../../reconcile/catalog-state.ts';
import {
  ADOPTED,
  commandAbout,
  type Edit,
  type EditableCatalog,
  ifCatalogSource,
  imageToEdit,
  refusal,
  unlessForced,
} from './edit.ts';
import { changedSince, pollIn, removePoll, restorePoll, savedPoll, savedPollOf, withoutPoll } from './poll.ts';

const MODE = 'catalog-poller/mode';

/** What `adopt` saves for `release` to restore. A null means that the key was absent. */
const savedAdoption = savedPoll.safeExtend({ mode: z.string().nullable() });

export function planAdopt(catalog: EditableCatalog, policy: PolicyReading, force: boolean, aim: Aim): Edit {
  imageToEdit(catalog);
  const { annotations } = catalog.metadata;
  const strategy = pollIn(catalog);
  if (readLock(catalog).lock) {
    if (strategy)
      throw refusal(
        `The catalog is locked, but OLM's poll is still on. To turn the poll off, run: ${commandAbout(aim, catalog, 'lock')}`,
      );
    return { result: "locked, so OLM's poll is off already", warnings: [] };
  }
  const earlier = readSaved(catalog, ADOPTED, savedAdoption);
  if (earlier && !strategy && annotations[MODE] === 'roll') return { result: 'adopted', warnings: [] };

  const rolled = { ...catalog, metadata: { ...catalog.metadata, annotations: { ...annotations, [MODE]: 'roll' } } };
  const after = policy.of(withoutPoll(rolled));
  if (after.problem) throw refusal(`Nothing would update the catalog. ${after.problem}`);
  if (after.strategy === 'olm') {
    throw refusal(
      "The catalog's strategy is olm, which needs OLM's poll. Set the annotation catalog-poller/strategy to surge or recreate first.",
    );
  }
  const warnings: string[] = [];
  if (after.mode !== 'roll') {
    const objection = `${after.obeyed.length > 0 ? 'The recorded controls give' : 'The config gives'} this cluster the mode ${after.mode}, so nothing would update the catalog`;
    warnings.push(unlessForced(force, objection, 'Set the mode to roll, or pass --force'));
  } else if (policy.unread) {
    const objection = `The state can't be read, so it is not known whether a poller rolls this cluster (${policy.unread.replace(/\.$/, '')})`;
    warnings.push(unlessForced(force, objection, 'If a poller does roll it, pass --force'));
  }
  if (earlier && strategy && !isDeepStrictEqual(strategy, savedPollOf(catalog, earlier))) {
    const objection = changedSince(pollField(catalog.metadata), 'adopted');
    warnings.push(unlessForced(force, objection, 'Pass --force to save the new value instead'));
  }

  const poll = removePoll(catalog, policy, earlier);
  const mode = earlier ? earlier.mode : (annotations[MODE] ?? null);
  return {
    spec: poll.spec,
    annotations: { [MODE]: 'roll', ...poll.annotations, [ADOPTED]: JSON.stringify({ ...poll.saved, mode }) },
    result: 'adopted',
    warnings: [
      ...warnings,
      'OLM does not poll an adopted catalog. Keep a poller running, or run `sync` regularly.',
      ...ifCatalogSource(
        catalog,
        `A restart of the pod still pulls the tag, whatever a hold or a gate says.${ownerOf(catalog, 'image') ? '' : ` To prevent that, run: ${commandAbout(aim, catalog, 'lock')}`}`,
      ),
    ],
  };
}

export function planRelease(catalog: EditableCatalog, force: boolean, aim: Aim): Edit {
  const saved = readSaved(catalog, ADOPTED, savedAdoption);
  if (!saved) return { result: 'not adopted', warnings: [] };
  if (readLock(catalog).lock)
    throw refusal(
      `The catalog is locked, so OLM has no tag to poll. First run: ${commandAbout(aim, catalog, 'unlock')}`,
    );

  const wayOut = `Pass --force to restore what adopt saved, or remove the annotation ${ADOPTED} to keep things as they are`;
  const { spec, annotations, warnings } = restorePoll(catalog, saved, { since: 'adopted', wayOut, force });
  const mode = catalog.metadata.annotations[MODE] ?? null;
  if (mode !== 'roll' && mode !== saved.mode) {
    warnings.push(unlessForced(force, changedSince(`The annotation ${MODE}`, 'adopted'), wayOut));
  }
  return { spec, annotations: { [MODE]: saved.mode, ...annotations, [ADOPTED]: null }, result: 'released', warnings };
}
