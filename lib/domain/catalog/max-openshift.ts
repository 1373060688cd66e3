// Follows OLM's pkg/controller/operators/openshift/helpers.go.

import { quoted } from '../../base/text.ts';
import { MAX_OPENSHIFT, type Traits } from './traits.ts';

export interface OpenShiftMinor {
  major: number;
  minor: number;
}

/**
 * The highest OpenShift version that an operator allows. An invalid value allows no minor upgrade, and its `fault` is a
 * clause that says why.
 */
export type Ceiling = { kind: 'none' } | { kind: 'max'; version: OpenShiftMinor } | { kind: 'invalid'; fault: string };

/** Matches the text that Go's tolerant semver parser reads as MAJOR.MINOR, with no patch and no pre-release. */
const MINOR = /^v?(\d{1,15})(?:\.(\d{1,15})(?:\.0+(?:\+[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*)?)?)?$/;

/** Reads `olm.maxOpenShiftVersion` from a catalog's bundle, or from an `Offer`. */
export function ceilingOf({ properties = [] }: Traits): Ceiling {
  const [json, ...more] = properties.filter(([type]) => type === MAX_OPENSHIFT).map(([, value]) => value);
  if (json === undefined) return { kind: 'none' };
  if (more.length > 0) return { kind: 'invalid', fault: `it has ${more.length + 1} ${MAX_OPENSHIFT} properties` };
  const text = json.replace(/^"|"$/g, '');
  if (text === '' || json === 'null') return { kind: 'invalid', fault: `its ${MAX_OPENSHIFT} is empty` };
  const [, major, minor = '0'] = MINOR.exec(text.trim()) ?? [];
  if (major === undefined)
    return { kind: 'invalid', fault: `its ${MAX_OPENSHIFT} is ${quoted(text)}, which is not MAJOR.MINOR` };
  return { kind: 'max', version: { major: Number(major), minor: Number(minor) } };
}

export function minorLabel({ major, minor }: OpenShiftMinor): string {
  return `${major}.${minor}`;
}

/** Orders two OpenShift versions. 4.23 and 5.0 are the same release, so they are equal. */
export function compareMinors(a: OpenShiftMinor, b: OpenShiftMinor): number {
  const [x, y] = [releaseOf(a), releaseOf(b)];
  return x.major - y.major || x.minor - y.minor;
}

function releaseOf(version: OpenShiftMinor): OpenShiftMinor {
  return version.major === 4 && version.minor === 23 ? { major: 5, minor: 0 } : version;
}

export function allowsOpenShift(ceiling: Ceiling, target: OpenShiftMinor): boolean {
  return ceiling.kind === 'max' ? compareMinors(ceiling.version, target) >= 0 : ceiling.kind === 'none';
}

/** Whether `after` blocks some version of OpenShift that `before` allows. */
export function lowersCeiling(before: Ceiling, after: Ceiling): boolean {
  if (after.kind === 'none' || before.kind === 'invalid') return false;
  return before.kind === 'none' || !allowsOpenShift(after, before.version);
}
