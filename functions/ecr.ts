import { ecrEventHandler } from '../lib/aws/ecr-event.ts';
import { lambdaHost } from '../lib/aws/host.ts';

export const handler = ecrEventHandler(lambdaHost());
