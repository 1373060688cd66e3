import { quoted } from '../../base/text.ts';
import { type Findings, listed, repeated } from './findings.ts';
import { byPackage, type Catalog, type PackageContent, type Problem } from './model.ts';
import { howToRender } from './template.ts';
import { channelFindings } from './validate-channel.ts';
import { parseVersion } from './version.ts';

const DNS_LABEL = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

/** The release of opm that brought each rule. The other rules are as old as file-based catalogs. */
const SINCE = new Map([
  ['invalid-package-name', '1.41'],
  ['duplicate-version', '1.47'],
  ['invalid-release', '1.62'],
  ['invalid-bundle-name', '1.62'],
  ['invalid-image', '1.64'],
  ['invalid-related-image', '1.64'],
  ['invalid-skip-range', '1.69'],
  ['invalid-custom-schema', '1.69'],
]);

/**
 * Everything that would make the catalog server refuse the content, or leave it with nothing to serve. `rendered` is
 * false for the outline of a template, whose bundles aren't known.
 */
export function validate(catalog: Catalog, rendered = true): Problem[] {
  const problems = catalog.problems.map((problem) => dated(problem));
  // The server applies these rules to file-based catalogs only; a database is served as it is.
  if (catalog.format === 'fbc') {
    const faulted = new Set(problems.map((problem) => problem.package));
    for (const [name, content] of byPackage(catalog)) {
      for (const [code, text, since] of packageFindings(name, content, faulted.has(name), rendered)) {
        const message = name ? `In package ${quoted(name)}, ${text}.` : `${text}.`;
        problems.push(dated({ code, package: name, message }, since));
      }
    }
  }
  if (problems.length > 0 || catalog.packages.length > 0) return problems;
  const [template] = catalog.templates ?? [];
  const message = template
    ? `There is no package to serve, since ${howToRender(template)}`
    : 'There is no package to serve. Check the path, or what the build puts in the image.';
  return [{ code: 'no-packages', package: '', message }];
}

function dated(problem: Problem, since = SINCE.get(problem.code)): Problem {
  return since
    ? { ...problem, message: `${problem.message} Only opm ${since} and later refuse this.`, since }
    : problem;
}

function* packageFindings(name: string, content: PackageContent, faulted: boolean, rendered: boolean): Findings {
  const { declarations, channels, bundles, deprecations } = content;
  const members = [...channels, ...bundles].map((member) => member.name);
  const [declared] = declarations;
  if (!name) {
    if (declared) yield ['no-name', 'An olm.package object has no name. Give it one'];
    if (members.length > 0) yield ['no-package', `No package is set on ${listed(members)}. Set it`];
    if (deprecations.length > 0) yield ['no-package', 'An olm.deprecations object has no package. Set it'];
    return;
  }
  if (!declared) {
    const users = members.length > 0 ? listed(members) : 'its deprecations';
    yield ['unknown-package', `there is no olm.package object for ${users}. Add one, or correct the package's name`];
    return;
  }
  if (declarations.length > 1) yield ['duplicate-package', 'there are several olm.package objects. Keep one'];
  if (!DNS_LABEL.test(name)) {
    yield ['invalid-package-name', 'the name is not a DNS label. Use up to 63 lower-case letters, digits and dashes'];
  }
  if (channels.length === 0) yield ['no-channels', 'there is no channel. Add one'];
  if (!declared.defaultChannel)
    yield ['no-default-channel', 'defaultChannel is not set. Set it to one of the channels'];
  else if (!channels.some((channel) => channel.name === declared.defaultChannel)) {
    const text = `the default channel ${quoted(declared.defaultChannel)} does not exist. Add it, or name another`;
    yield ['unknown-default-channel', text];
  }
  for (const twice of repeated(channels.map((channel) => channel.name))) {
    yield ['duplicate-channel', `channel ${quoted(twice)} is defined more than once. Merge the definitions`];
  }
  const versions = new Map(
    rendered
      ? bundles.map((bundle) => [bundle.name, bundle.version])
      : channels.flatMap(({ entries }) => entries.map((entry): [string, string] => [entry.name, ''])),
  );
  for (const channel of channels) yield* channelFindings(channel, versions);
  yield* bundleFindings(content, faulted);
  yield* deprecationFindings(content, new Set(versions.keys()));
}

function* bundleFindings({ bundles, channels }: PackageContent, faulted: boolean): Findings {
  for (const twice of repeated(bundles.map(({ name }) => name))) {
    yield ['duplicate-bundle', `bundle ${quoted(twice)} is defined more than once. Keep one`];
  }
  const inChannels = new Set(channels.flatMap(({ entries }) => entries.map(({ name }) => name)));
  const owners = new Map<string, string>();
  for (const { package: packageName, name, version, release } of bundles) {
    const it = `bundle ${quoted(name)}`;
    if (!name) yield ['no-name', 'a bundle has no name. Give it one'];
    if (!inChannels.has(name)) yield ['bundle-in-no-channel', `${it} is in no channel. Add an entry, or remove it`];
    // The catalog reader has already reported why this bundle has no version.
    if (!version && faulted) continue;
    if (!parseVersion(version)) {
      yield ['invalid-version', `${it} has the version ${quoted(version)}. Write it as strict semver, like 1.2.3`];
      continue;
    }
    const full = release ? `${version}-${release}` : version;
    if (release && (release.includes('+') || !parseVersion(`0.0.0-${release}`))) {
      yield ['invalid-release', `${it} has the release ${quoted(release)}. Write it like a semver pre-release`];
    } else if (release && version.includes('+')) {
      yield ['invalid-release', `${it} has both a release and build metadata in its version. Keep one`];
    } else if (release && name !== `${packageName}-v${full}`) {
      yield ['invalid-bundle-name', `${it} has a release. Name it ${quoted(`${packageName}-v${full}`)}`];
    }
    const owner = owners.get(full) ?? name;
    owners.set(full, owner);
    if (owner !== name) {
      yield [
        'duplicate-version',
        `${it} has the same version as ${quoted(owner)}, ${quoted(full)}. Change one of the versions`,
      ];
    }
  }
}

function* deprecationFindings({ deprecations, channels }: PackageContent, bundleNames: Set<string>): Findings {
  if (deprecations.length > 1)
    yield ['duplicate-deprecations', 'there are several olm.deprecations objects. Merge them'];
  const known = new Map([
    ['olm.bundle', bundleNames],
    ['olm.channel', new Set(channels.map(({ name }) => name))],
    ['olm.package', new Set([''])],
  ]);
  for (const { entries } of deprecations) {
    const seen = new Set<string>();
    for (const { schema, name, message } of entries) {
      const it = `the deprecation of ${quoted(`${schema} ${name}`.trim())}`;
      const names = known.get(schema);
      if (!names)
        yield ['invalid-deprecation', `${it} has an unknown schema. Use one of ${[...known.keys()].join(', ')}`];
      else if (!names.has(name)) {
        const fault =
          schema === 'olm.package'
            ? 'must not have a name. Remove the name'
            : 'refers to nothing in the package. Correct the name';
        yield ['invalid-deprecation', `${it} ${fault}`];
      }
      if (!message) yield ['invalid-deprecation', `${it} has no message. Write one`];
      if (seen.has(`${schema} ${name}`)) yield ['invalid-deprecation', `${it} is listed twice. Keep one`];
      seen.add(`${schema} ${name}`);
    }
  }
}
