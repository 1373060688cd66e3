import { lambdaHost } from '../lib/aws/host.ts';
import { workerHandler } from '../lib/aws/worker.ts';

export const handler = workerHandler(lambdaHost());
