import { lambdaHost } from '../lib/aws/host.ts';
import { scheduleHandler } from '../lib/aws/schedule.ts';

export const handler = scheduleHandler(lambdaHost());
