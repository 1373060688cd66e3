import * as z from 'zod';
import type { KubeApi } from '../../adapters/kube/api.ts';
import { accountOf } from '../../adapters/kube/caller.ts';
import type { KubeAddress } from '../../adapters/kube/resources.ts';
import { Reviews, rulesOf } from '../../adapters/kube/reviews.ts';
import { asPollerError } from '../../base/errors.ts';
import type { Aim } from '../../domain/diagnosis/commands.ts';
import { outcome, type PreflightOutcome } from '../../domain/preflight/items.ts';
import {
  byBinding,
  type Grant,
  isClusterRole,
  judgeRights,
  type Reviewed,
  remedyFor,
  type Shipped,
  subjectOf,
} from '../../domain/preflight/judge-rights.ts';
import { type Account, Remedies, roleName } from '../../domain/preflight/remedies.ts';
import type { Need } from '../../domain/preflight/rights.ts';

/** The account that the shipped manifests make. */
export const SHIPPED_ACCOUNT = 'system:serviceaccount:catalog-poller:catalog-poller';

export interface Access {
  /** A client that acts as the account that is tested. */
  api: KubeApi;
  /**
   * A client that acts as the person who runs preflight. That person may be able to read roles, namespaces and service
   * accounts that the tested account can't.
   */
  caller: KubeApi;
  aim: Aim;
  as: Account | undefined;
}

/** Asks one cluster about one account's rights, and writes remedies for the missing rights. */
export class Examination {
  readonly api: KubeApi;
  /** The account that is tested. Null if the cluster doesn't say who is logged in. */
  readonly account: Account | null;
  readonly reviews: Reviews;
  readonly remedies: Remedies;
  readonly #caller: KubeApi;
  readonly #roles = new Map<string, Promise<Shipped>>();

  /** Throws if the cluster can't be reached, or refuses the login. */
  static async begin(access: Access): Promise<Examination> {
    return new Examination(access, (await accountOf(access.api)) ?? access.as ?? null);
  }

  constructor({ api, caller, aim }: Access, account: Account | null) {
    this.api = api;
    this.account = account;
    this.reviews = new Reviews(api);
    this.remedies = new Remedies(aim, account ?? { user: SHIPPED_ACCOUNT, groups: [] });
    this.#caller = caller;
  }

  async review(need: Need): Promise<Reviewed> {
    const allowed = await Promise.all(need.rights.map((right) => this.reviews.may(right, need.namespace)));
    return { ...need, denied: need.rights.filter((_, index) => !allowed[index]) };
  }

  /** Reviews the rights, and returns one outcome for each role binding that the needs call for. */
  judge(needs: Need[]): Promise<PreflightOutcome[]> {
    const one = async (group: Need[]): Promise<PreflightOutcome> => {
      const grant = (await Promise.all(group.map((need) => this.review(need)))) as Grant;
      return judgeRights(grant, await this.#shipped(grant), this.remedies);
    };
    return Promise.all(
      byBinding(needs).map((group) =>
        one(group).catch((error: unknown) => {
          const check = group[0].role === 'state' ? 'state' : 'rights';
          return outcome(check, subjectOf(group[0]), 'unknown', asPollerError(error).message);
        }),
      ),
    );
  }

  /** Returns the remedy for rights that the cluster has just refused, without reviewing them again. */
  async remedy(need: Need): Promise<string> {
    const grant: Grant = [{ ...need, denied: need.rights }];
    return remedyFor(grant, await this.#shipped(grant), this.remedies);
  }

  /** Whether the object exists. Undefined if the person who runs preflight can't find that out. */
  exists(address: KubeAddress): Promise<boolean | undefined> {
    return this.#caller.get(address, z.object({}), { metadataOnly: true }).then(Boolean, () => undefined);
  }

  async #shipped(grant: Grant): Promise<Shipped> {
    const [{ role }] = grant;
    const name = roleName(role);
    if (!isClusterRole(role) || grant.every(({ denied }) => denied.length === 0)) return undefined;
    if (this.reviews.missingRoles.has(name)) return null;
    const rules = this.#roles.get(name) ?? rulesOf(this.#caller, name).catch(() => undefined);
    this.#roles.set(name, rules);
    return rules;
  }
}
