// Stands in for node-fetch 2, which the Kubernetes client imports and which prints a deprecation warning on Node 24.
// Node loads its own fetch at the first mention of Headers, so that is put off until one is made.
export function Headers(init) {
  return new globalThis.Headers(init);
}
export default globalThis.fetch;
