import { lookup } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { PollerError } from '../../base/errors.ts';

// The address ranges where clouds serve instance credentials. An IPv4 rule also matches the IPv4-mapped IPv6 form.
const REFUSED = new BlockList();
REFUSED.addSubnet('169.254.0.0', 16);
REFUSED.addSubnet('fe80::', 10, 'ipv6');
REFUSED.addSubnet('64:ff9b::a9fe:0', 112, 'ipv6');
REFUSED.addSubnet('fd00:ec2::', 32, 'ipv6');

/**
 * Throws for a link-local or cloud metadata address. A host name is accepted here, and `checkedLookup` checks its
 * addresses.
 */
export function checkAddress(address: string, host = address): void {
  const bare = address.replace(/^\[|\]$|%.*/g, '');
  const family = isIP(bare);
  if (family === 0 || !REFUSED.check(bare, family === 6 ? 'ipv6' : 'ipv4')) return;
  throw new PollerError(
    'refused-address',
    `${host} is a link-local or cloud metadata address, which is never contacted. Check the image and its registry.`,
  );
}

/**
 * A DNS lookup that checks the addresses which the socket will use, so that a name can't resolve differently after the
 * check.
 */
export function checkedLookup(resolve: LookupFunction = lookup as LookupFunction): LookupFunction {
  return (host, options, done) =>
    resolve(host, options, (error, found, family) => {
      try {
        const addresses = typeof found === 'string' ? [found] : (found ?? []).map(({ address }) => address);
        if (!error) for (const address of addresses) checkAddress(address, host);
      } catch (refusal) {
        return done(refusal as PollerError, '', 0);
      }
      done(error, found, family);
    });
}
