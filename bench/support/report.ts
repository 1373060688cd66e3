export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const seconds = (value) => `${value.toFixed(value < 10 ? 2 : 1)} s`;
export const ms = (value) => `${(value * 1000).toFixed(0)} ms`;
export const megabytes = (value) => `${value.toFixed(0)} MB`;
export const times = (value) => `${value.toFixed(value < 10 ? 2 : 1)}×`;

/** Prints one row of the table. A missed target fails the run. */
export function row({ work, measured, baseline = '', result = '', target = '', met = undefined }) {
  const verdict = met === undefined ? '' : met ? 'yes' : '**no**';
  console.log(`| ${[work, measured, baseline, result, target, verdict].join(' | ')} |`);
  if (met === false) process.exitCode = 1;
}

/** Runs the rivals in turn, so that a change in the machine's load hits them all. Gives each one's median figures. */
export async function compare(runs, rivals) {
  const samples = Object.fromEntries(Object.keys(rivals).map((name) => [name, []]));
  // The first round only warms the caches.
  for (let round = 0; round <= runs; round++) {
    for (const [name, measure] of Object.entries(rivals)) {
      const figures = await measure();
      if (round > 0) samples[name].push(figures);
    }
  }
  const medians = (all) =>
    Object.fromEntries(Object.keys(all[0]).map((key) => [key, median(all.map((one) => one[key]))]));
  return Object.fromEntries(Object.entries(samples).map(([name, all]) => [name, medians(all)]));
}
