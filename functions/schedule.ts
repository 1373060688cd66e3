import { scheduledPass } from '../lib/aws/scheduled-pass.ts';
import { systemClock } from '../lib/time/clock.ts';

export const handler = scheduledPass(process.env, systemClock, (line) => process.stdout.write(line));
