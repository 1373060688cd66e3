import { firstFew, groupsOf } from '../../base/lists.ts';
import { oneLine } from '../../base/text.ts';
import { type AdminCause, adminCauseOf } from './admin.ts';
import type { HeldRights, Privilege } from './held.ts';

export interface GainedRight {
  /** What the operator may newly do, worded to complete the sentence "it may …". */
  description: string;
  /** Why this right makes the operator an admin. Null if it doesn't. */
  admin: AdminCause | null;
}

type Gain = Privilege & Pick<GainedRight, 'admin'>;

const PLACES = {
  cluster: 'across the cluster',
  namespace: 'in its own namespaces',
  unbound: 'through a ClusterRole that it binds to nobody',
};

/** Describes in plain words the wanted rights that `held` doesn't cover. Admin rights come first. */
export function gainedRights(wanted: Privilege[], held: HeldRights): GainedRight[] {
  const gains = wanted
    .filter((one) => !held.covers(one))
    .map((one): Gain => ({ ...one, admin: adminCauseOf(one, held) }));
  const distinct = (all: string[]): string[] => [...new Set(all)].sort();
  const byResource = groupsOf(gains, (one) => JSON.stringify({ ...one, verb: '' })).map((same) => ({
    ...same[0],
    verbs: distinct(same.map(({ verb }) => verb)),
  }));
  return groupsOf(byResource, (one) => JSON.stringify({ ...one, verb: '', resource: '' }))
    .map((same) => ({
      description: oneLine(describe(same[0], same[0].verbs, distinct(same.map(({ resource }) => resource))), 400),
      admin: same[0].admin,
    }))
    .sort((a, b) => Number(!a.admin) - Number(!b.admin));
}

function describe({ kind, scope, group, name }: Privilege, verbs: string[], resources: string[]): string {
  const doing = verbs.includes('*') ? 'do anything with' : firstFew(verbs, 12);
  const things = resources.includes('*') ? 'every resource' : firstFew(resources, 12);
  const api =
    group === '*' ? ' of any API group' : group ? ` of ${group}` : resources.includes('*') ? ' of the core API' : '';
  return {
    api: `${doing} ${things}${api}${name === null ? '' : ` named ${name}`} ${PLACES[scope]}`,
    url: `${doing} the URL ${firstFew(resources, 12)}${scope === 'unbound' ? ` ${PLACES[scope]}` : ''}`,
    webhook: `${verbs.includes('change') ? 'change' : 'see and refuse'} requests for ${things}${api} ${PLACES[scope]}, with a webhook`,
    role: `use the role ${firstFew(resources, 12)} ${PLACES[scope]}`,
  }[kind];
}
