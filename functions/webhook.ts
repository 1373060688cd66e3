import { lambdaHost } from '../lib/aws/host.ts';
import { webhookHandler } from '../lib/aws/webhook.ts';

export const handler = webhookHandler(lambdaHost());
