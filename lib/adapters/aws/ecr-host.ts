export interface EcrHost {
  account: string;
  region: string;
  fips: boolean;
  dualStack: boolean;
}

// The host patterns are anchored at both ends, because any host that matches is sent our ECR token.
const REGION = '([a-z]{2,4}(?:-[a-z]+)+-\\d+)';
const IPV4 = new RegExp(`^(\\d{12})\\.dkr\\.ecr(-fips)?\\.${REGION}\\.amazonaws\\.(?:com|com\\.cn|eu)(?::443)?$`);
const DUAL_STACK = new RegExp(
  `^(\\d{12})\\.dkr-ecr(-fips)?\\.${REGION}\\.on\\.(?:aws|amazonwebservices\\.com\\.cn)(?::443)?$`,
);

/** Returns null unless the host is a private ECR registry. ECR Public is treated as an ordinary registry. */
export function parseEcrHost(registry: string): EcrHost | null {
  const dualStack = DUAL_STACK.exec(registry);
  const [, account, fips, region] = dualStack ?? IPV4.exec(registry) ?? [];
  return account && region ? { account, region, fips: Boolean(fips), dualStack: Boolean(dualStack) } : null;
}
