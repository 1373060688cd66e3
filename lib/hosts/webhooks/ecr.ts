import * as z from 'zod';
import type { Hint } from '../../domain/image/hint.ts';
import { cleanHints } from './hints.ts';
import { maybeText } from './sender.ts';

const ecrEvent = z.object({
  source: z.literal('aws.ecr'),
  'detail-type': z.string(),
  account: maybeText,
  region: maybeText,
  detail: z.object({
    'action-type': maybeText,
    result: maybeText,
    'sync-status': maybeText,
    'repository-name': z.string(),
    'image-tag': z.string(),
  }),
});

/** Returns the image that an EventBridge event from ECR reports under a tag. Any other input gives an empty list. */
export function ecrHints(event: unknown): Hint[] {
  const { data } = ecrEvent.safeParse(event);
  if (!data || !hasArrived(data)) return [];
  const { account, region, detail } = data;
  const domain = region?.startsWith('cn-') ? 'amazonaws.com.cn' : 'amazonaws.com';
  const registry = account && region ? `${account}.dkr.ecr.${region}.${domain}` : null;
  return cleanHints([{ registry, repository: detail['repository-name'], tag: detail['image-tag'] }]);
}

function hasArrived({ 'detail-type': type, detail }: z.infer<typeof ecrEvent>): boolean {
  switch (type) {
    case 'ECR Image Action':
      return detail['action-type'] === 'PUSH' && detail.result === 'SUCCESS';
    case 'ECR Replication Action':
      return detail['action-type'] === 'REPLICATE' && detail.result === 'SUCCESS';
    case 'ECR Pull Through Cache Action':
      return detail['sync-status'] === 'SUCCESS';
    default:
      return false;
  }
}
