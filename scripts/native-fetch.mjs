// Stands in for node-fetch 2, which the Kubernetes client imports and which prints a deprecation warning on Node 24.
export const { Headers } = globalThis;
export default globalThis.fetch;
