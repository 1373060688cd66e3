import { type Aim, catalogCommand, NO_AIM } from './commands.ts';
import { isDowngrade, type ProgressTrouble, unreadCatalog, wantedBundle } from './extensions.ts';
import type { Stage } from './finding.ts';
import { nameOr } from './next-steps.ts';
import type { Of } from './objects.ts';
import { pullFailureIn } from './pull-failures.ts';

type Extension = Of<'ClusterExtension'>;

export interface ExtensionFailure {
  code: string;
  stage: Stage;
  /** A clause that follows "because" in the finding's message. */
  because: string;
  remedy: string;
  /** True if this kind of failure often clears by itself. */
  passing?: boolean | undefined;
}

/** The second wording is that of operator-controller before 1.0. */
export const NO_BUNDLES = /no bundles found for package|no package "[^"]*"[^:]* found/;
export const REACH_CATALOGD =
  "Check that catalogd's pod is Ready, and that its Service has endpoints. Then check that no network policy blocks the connection, and that operator-controller trusts catalogd's certificate.";
const OTHER_VERSION = 'Choose another version in spec.source.catalog.version, or install the operator with OLM v0.';

function unresolved(extension: Extension, message: string): Omit<ExtensionFailure, 'stage'> {
  const { packageName, version, channels, upgradeConstraintPolicy } = extension.spec.source.catalog;
  const from = /currently installed version "([^"]+)"/.exec(message)?.[1];
  const where = channels.length > 0 ? ` in the channel ${channels.join(' or ')}` : '';
  if (from && (!version || version === from)) {
    return {
      code: 'installed-version-dropped',
      because: `its catalogs offer neither ${packageName} ${from}${where} nor a version that may follow it`,
      remedy:
        "Check the ClusterExtension's channels and selector. If they are unchanged, restore the package in the catalog. Or return the catalog to an earlier image with the poller's pin command.",
    };
  }
  if (from && upgradeConstraintPolicy !== 'SelfCertified') {
    if (isDowngrade(extension)) {
      return {
        code: 'no-upgrade-edge',
        because: `version ${version} of ${packageName} is a downgrade from ${from}, and OLM only follows edges to later versions`,
        remedy: `To keep the installed version, set spec.source.catalog.version back to ${from}. Operators rarely support a downgrade, since the newer version may have changed CRDs and data. If you have tested this downgrade, set spec.source.catalog.upgradeConstraintPolicy to SelfCertified.`,
      };
    }
    return {
      code: 'no-upgrade-edge',
      because: `no upgrade edge leads from ${packageName} ${from} to a version ${version}${where}`,
      remedy: `Check that the catalog has such a version. If it does, upgrade through the versions in between. If you have tested the direct upgrade, set spec.source.catalog.upgradeConstraintPolicy to SelfCertified.`,
    };
  }
  const [code, what, field] = version
    ? ['no-such-version', `version ${version} of ${packageName}${where}`, 'version, channels and packageName']
    : where
      ? ['no-such-channel', `${packageName}${where}`, 'channels and packageName']
      : ['no-such-package', `the package ${packageName}`, 'packageName and selector'];
  return {
    code,
    because: `none of its catalogs has ${what}`,
    remedy: `Check ${field} in spec.source.catalog against what the catalogs serve.`,
  };
}

type Known = [pattern: RegExp, code: string, stage: Stage, because: string, remedy: string];

function knownFailures({ metadata: { name }, spec: { namespace, serviceAccount } }: Extension): Known[] {
  const account = `${namespace}/${serviceAccount.name}`;
  return [
    [
      /in multiple catalogs with the same priority/,
      'catalog-tie',
      'resolution',
      'several catalogs of the same priority offer its package',
      'Give one of those catalogs a higher spec.priority, or choose one with spec.source.catalog.selector.',
    ],
    [
      /desired (catalog selector|version range .*) is invalid/,
      'invalid-extension',
      'resolution',
      "its version range or selector can't be read",
      'Correct the field of spec.source.catalog that the evidence names.',
    ],
    [
      /has a dependency declared via property/,
      'unsupported-dependency',
      'resolution',
      'the bundle declares a dependency, which OLM v1 refuses even if it is met',
      OTHER_VERSION,
    ],
    [
      /service account "[^"]*" not found|serviceaccounts "[^"]*" not found/,
      'service-account-missing',
      'group',
      `its service account ${account} doesn't exist`,
      `Create the service account. If the namespace ${namespace} is missing too, create the namespace first. OLM v1 creates neither.`,
    ],
    [
      /namespaces "[^"]*" not found/,
      'namespace-missing',
      'group',
      "a namespace that it needs doesn't exist",
      'Create the namespace that the evidence names. OLM v1 creates no namespaces.',
    ],
    [
      /validating upgrade for CRD/,
      'unsafe-crd-upgrade',
      'plan',
      'the change to a CRD could break its existing objects',
      'Choose a version with a compatible CRD. Or, if you have checked the existing objects and saved them, set spec.install.preflight.crdUpgradeSafety.enforcement to None.',
    ],
    [
      /pre-authorization failed|is forbidden: [Uu]ser |attempting to grant RBAC permissions|cannot set blockOwnerDeletion/,
      'service-account-forbidden',
      'group',
      `its service account ${account} lacks a right`,
      "Grant the right that the evidence names. The service account must be able to manage each object of the bundle, and to update this extension's clusterextensions/finalizers. It must also have every right that the bundle's roles grant.",
    ],
    [
      /cannot be managed by operator-controller|cannot be imported into the current release|object collisions/,
      'ownership-conflict',
      'plan',
      'one of its objects already exists, and belongs to something else',
      'Remove the other install of this operator, which may be a ClusterExtension, a Subscription or a Helm release. Deleting a CRD deletes all its objects, so save the objects first.',
    ],
    [
      /another operation \(install\/upgrade\/rollback\) is in progress/,
      'release-stuck',
      'plan',
      'its Helm release was left pending, which can happen if operator-controller restarts during an install',
      `Find the pending revision with \`kubectl get secrets -A -l name=${nameOr('NAME', name)} -L status,key\`. If the revision stays pending, delete only the Secrets that have the same value in the label "key".`,
    ],
    [
      /Secret "sh\.helm\.release\.[^"]*" is invalid: .*Too long/,
      'bundle-too-large',
      'plan',
      "the bundle's Helm release doesn't fit in a Secret, which holds 1 MiB",
      'Upgrade operator-controller, whose newer releases split the Helm release over several Secrets. Or choose a version with smaller CRDs, or install the operator with OLM v0.',
    ],
    [
      /unsupported bundle: .*install mode|install modes .* do not support target|webhook.* install modes/,
      'unsupported-install-mode',
      'csv',
      'the bundle has no install mode that this OLM v1 supports',
      OTHER_VERSION,
    ],
    [
      /webhookDefinitions are not supported/,
      'unsupported-webhooks',
      'csv',
      "the bundle has webhooks, which this OLM v1 doesn't support",
      "Turn on operator-controller's feature gate for a webhook certificate provider, or install the operator with OLM v0.",
    ],
    [
      /apiServiceDefini?tions are not supported/,
      'unsupported-resource',
      'csv',
      "the bundle has API services, which OLM v1 doesn't support",
      OTHER_VERSION,
    ],
    [
      /no matches for kind|unsupported resource/,
      'unsupported-resource',
      'plan',
      "the bundle holds a kind that this cluster or OLM v1 doesn't have",
      "Install the API that the evidence names, or choose a version that doesn't need that API.",
    ],
    [
      /invalid (ClusterExtension configuration|deploymentConfig)/,
      'invalid-configuration',
      'csv',
      "its configuration doesn't suit the bundle",
      'Correct spec.config.inline. A bundle with no AllNamespaces install mode needs a watchNamespace there.',
    ],
    [
      /no ClusterServiceVersion found|error parsing objects in|subdirectories are not allowed|metadata\/annotations\.yaml/,
      'invalid-bundle',
      'unpack',
      'the image is not a valid bundle',
      'Check the image with `catalog-poller unpack IMAGE --dry-run`, and publish a fixed image.',
    ],
  ];
}

/** Recognises the failure in operator-controller's message. Returns undefined if the message is not a known one. */
export function failureOf(
  extension: Extension,
  trouble: ProgressTrouble,
  aim: Aim = NO_AIM,
): ExtensionFailure | undefined {
  const { message } = trouble;
  const catalog = unreadCatalog(trouble);
  if (catalog) {
    const remedy = /is not being served/.test(message)
      ? `To see why the catalog is not served, run \`${catalogCommand(aim, 'doctor', { namespace: 'clustercatalog', name: catalog })}\`. Or leave that catalog out with spec.source.catalog.selector.`
      : REACH_CATALOGD;
    return {
      code: 'catalog-unreachable',
      stage: 'catalog',
      because: `the catalog ${catalog} can't be read`,
      remedy,
      passing: true,
    };
  }
  if (NO_BUNDLES.test(message)) return { stage: 'resolution', ...unresolved(extension, message) };
  const known = knownFailures(extension).find(([pattern]) => pattern.test(message));
  if (known) {
    const [, code, stage, because, remedy] = known;
    // Helm gives the "release-stuck" message during a normal install too, so that failure may clear by itself.
    return { code, stage, because, remedy, passing: code === 'release-stuck' };
  }
  // Errors from the API server and its webhooks also mention certificates and denied access. So look for a pull failure
  // only if the message is about an image.
  const pull =
    /image source|copying image|applying image|getting manifest|container registry/.test(message) &&
    pullFailureIn(message);
  if (!pull) return undefined;
  return {
    code: `bundle-image-${pull.kind}`,
    stage: 'unpack',
    because: `the image of ${wantedBundle(trouble) ?? 'its bundle'} can't be pulled: ${pull.because}`,
    remedy: pull.remedy('operator-controller'),
    passing: pull.passing,
  };
}
