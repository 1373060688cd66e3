// One run in a process of its own: SEED STEPS [locked|fleet|v1|callers]. It prints the result as JSON.
import { simulate } from './simulate.ts';

const [seed, steps] = process.argv.slice(2).map(Number);
const kind = process.argv[4];
console.log(JSON.stringify(await simulate({ seed, steps, [kind]: true })));
