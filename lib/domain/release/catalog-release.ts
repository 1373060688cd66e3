import { groupsOf } from '../../base/lists.ts';
import { capitalised, counted } from '../../base/text.ts';
import { type Impact, isInDoubt } from '../catalog/impact.ts';
import type { Operator } from '../health/operator.ts';
import type { Approval } from '../policy/settings.ts';
import type { UpgradeStanding } from '../promotion/proof.ts';
import { versionLabel } from '../resolution/offer.ts';
import type { Plan } from '../roll/step.ts';
import { verifiedBehind } from '../signatures/ledger.ts';
import { catalogWaits } from './catalog-waits.ts';
import { harmFirst, isOnItsWay, type OperatorChange, type PendingRelease } from './release.ts';

/** A catalog's next digest, with all that is known about that very digest. */
export interface CatalogRelease extends PendingRelease {
  digest: string;
  /** Null if no valid signature is known. */
  signer: string | null;
  /** Whether a signature rule covers the catalog. */
  mustBeSigned: boolean;
  /** Set if a person has approved this digest. */
  approval: Pick<Approval, 'by' | 'at' | 'reason'> | null;
}

/** Describes the digest that waits to roll. Null if no digest waits. */
export function catalogRelease(plan: Plan): CatalogRelease | null {
  const { target, policy, state, signatures } = plan;
  const waits = catalogWaits(plan);
  if (target.kind !== 'roll' || waits.length === 0) return null;
  const { digest } = target;
  const answer = signatures.get(digest);
  const signer = answer?.kind === 'verified' ? answer.signer : verifiedBehind(state.digests, digest)?.verified?.signer;
  return {
    digest,
    waits,
    ...changesIn(plan),
    // A person may approve before a delay is over or a window opens. But nobody is asked while the upstream clusters
    // are still testing the release, because there is too little evidence to decide on.
    needsPerson: waits[0]?.endedBy === 'approval' && isOnItsWay({ waits }),
    signer: signer ?? null,
    mustBeSigned: policy.signatures.length > 0,
    approval: policy.approval?.digest === digest ? policy.approval : null,
  };
}

function changesIn({ impact, locked, health, policy }: Plan): Pick<PendingRelease, 'changes' | 'caveats'> {
  const upgrades = locked?.wanted?.proof?.upgrades ?? [];
  const operators = health?.operators ?? [];
  const { findings, assessment } = impact ?? {};
  if (!findings) {
    const distinct = groupsOf(upgrades, (one) => `${one.package} ${one.from} ${one.to}`);
    const changes = distinct.flatMap(([upgrade]) => foreseen(upgrade, operators));
    const why = assessment
      ? `The gate says: ${assessment.summary}.`
      : policy.gate
        ? 'The gate looks at a release only when its turn has come, and only if nobody has approved it yet.'
        : 'The catalog has no gate.';
    const lead = assessment?.result === 'harmful' ? [] : ['Harm and new rights were not checked.'];
    return { changes: harmFirst(changes), caveats: [...lead, why] };
  }
  const { impacts, notes, rightsChecked } = findings;
  const moved = impacts.filter(({ outcome }) => outcome !== 'current');
  const evidenceOf = (name: string, to: string | null): UpgradeStanding['evidence'] | null =>
    upgrades.find((one) => one.package === name && one.to === to)?.evidence ?? null;
  const changes = moved.flatMap((one) => assessed(one, rightsChecked));
  const unmoved = impacts.length - moved.length;
  return {
    changes: harmFirst(changes.map((change) => ({ ...change, evidence: evidenceOf(change.package, change.to) }))),
    caveats: [
      ...(impacts.length === 0 ? ['No operator uses this catalog.'] : []),
      ...(unmoved > 0 ? [`${counted(unmoved, 'operator stays as it is', 'operators stay as they are')}.`] : []),
      ...notes.map((note) => capitalised(note.replace(/\.?$/, '.'))),
    ],
  };
}

/** The operator's own change, and one for each dependency that OLM would install for it. */
function assessed(impact: Impact, rightsChecked: boolean): Omit<OperatorChange, 'evidence'>[] {
  const { namespace, installed, final, outcome, harmful, newHarm, message, pulls, newRights } = impact;
  const compared = rightsChecked && final !== null && !isInDoubt(impact);
  const isPulled = (bundle: string): boolean => pulls.some(({ name }) => name === bundle);
  const rightsOf = (owns: (bundle: string) => boolean): OperatorChange['newRights'] => {
    const found = newRights
      .filter(({ bundle }) => owns(bundle))
      .map(({ description, admin }) => ({ description, admin: admin !== null }));
    return compared || found.length > 0 ? found : null;
  };
  // A plain upgrade needs no message, since the page's table has a column for all that the message would say.
  const isPlain = outcome === 'upgrades' && impact.hops === 1 && impact.openShiftLimits.length === 0;
  return [
    {
      ...{ package: impact.package, namespace, outcome, message: isPlain ? null : message },
      from: installed && versionLabel(installed),
      to: final && versionLabel(final),
      harm: newHarm ? 'new' : isInDoubt(impact) ? 'unknown' : harmful ? 'old' : null,
      newRights: rightsOf((bundle) => !isPulled(bundle)),
    },
    ...pulls.map((pull) => ({
      ...{ package: pull.package, namespace, outcome: 'installs', from: null, to: versionLabel(pull), harm: null },
      message: `This operator is a new dependency of ${impact.package}.`,
      newRights: rightsOf((bundle) => bundle === pull.name),
    })),
  ];
}

/**
 * Describes an upgrade from the forecast for `after` alone. That forecast reads no bundle, so harm and new rights are
 * not known. One upgrade may be due in several namespaces.
 */
function foreseen({ package: name, from, to, evidence }: UpgradeStanding, operators: Operator[]): OperatorChange[] {
  const found = operators.filter((one) => one.package === name && (one.installed?.name ?? null) === from);
  return (found.length > 0 ? found : [undefined]).map((operator) => ({
    ...{ package: name, namespace: operator?.installNamespace ?? '', to, evidence },
    from: operator?.installed ? versionLabel(operator.installed) : from,
    ...{ outcome: from ? 'upgrades' : 'installs', harm: null, message: null, newRights: null },
  }));
}
