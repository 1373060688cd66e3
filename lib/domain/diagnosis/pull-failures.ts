/**
 * Why an image can't be pulled. The remedies are for catalogd and operator-controller, which pull images themselves and
 * not through a pod.
 */
interface PullFailure {
  kind: string;
  pattern: RegExp;
  /** A clause that follows "because" in the finding's message. */
  because: string;
  remedy: (puller: string) => string;
  /** True if this kind of failure often clears by itself. */
  passing?: boolean;
}

const PULL_FAILURES: PullFailure[] = [
  {
    kind: 'tls',
    pattern: /x509: |tls: |gave HTTP response to HTTPS client/,
    because: "the registry's TLS is not trusted",
    remedy: (puller) =>
      `Give the registry a valid certificate, and make ${puller} trust its CA. Put the CA in the directory that --pull-cas-dir names, or on OpenShift in the additionalTrustedCA of image.config/cluster.`,
  },
  {
    kind: 'signature',
    pattern: /Source image rejected|signature policy/,
    because: 'the signature policy rejects it',
    remedy: (puller) => `Sign the image, or fix the policy in ${puller}'s /etc/containers/policy.json.`,
  },
  {
    kind: 'auth',
    pattern:
      /unauthorized|authentication required|denied: |access to the resource is denied|invalid username|403 \(?Forbidden/i,
    because: 'the registry refuses access',
    remedy: (puller) =>
      `Check the repository's name. If the name is right, add the repository's credentials to ${puller}'s global pull secret. On OpenShift, that secret is openshift-config/pull-secret.`,
  },
  {
    kind: 'missing',
    pattern: /manifest unknown|name unknown|blob unknown|404 \(?Not Found|repository name not known|code = NotFound/i,
    because: "the registry doesn't have it",
    remedy: () => 'Push or mirror the image that the evidence names, or name one that exists.',
  },
  {
    kind: 'pull',
    pattern: /error (creating image source|getting manifest|copying image|applying image)|pinging container registry/,
    because: 'the download fails',
    remedy: (puller) => `Check the registry's health, and the DNS, proxy and network policies of ${puller}'s pod.`,
    passing: true,
  },
];

export function pullFailureIn(message: string): PullFailure | undefined {
  return PULL_FAILURES.find(({ pattern }) => pattern.test(message));
}
