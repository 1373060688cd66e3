import { type Check, PASS } from './check.ts';

/** A ClusterCatalog's spec may only name content that is known to unpack. Broken content fails the roll instead. */
export const checkContent: Check = ({ unpacks }) => {
  if (unpacks?.kind !== 'unknown' && unpacks?.kind !== 'reading') return PASS;
  const cause = `it is not known whether catalogd can unpack the new image (${unpacks.cause})`;
  return { kind: 'unknown', code: 'content-unread', cause };
};
