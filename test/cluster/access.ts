import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const REGISTRY_HOST = 'registry.test';
export const OPM_IMAGE = `${REGISTRY_HOST}:5000/harness/opm:latest`;

/** The only way to a real cluster is through the files of one that `run` started, never through a kubeconfig. */
export function clusterFile(path) {
  const directory = process.env.TEST_CLUSTER_DIR;
  if (!directory) throw new Error('This runs only beside a test cluster. Use npm run test:cluster.');
  return join(directory, path);
}

export function adminAccess(port = 6443) {
  return {
    url: `https://127.0.0.1:${port}`,
    ca: readFileSync(clusterFile('etc/ca.crt'), 'utf8'),
    token: readFileSync(clusterFile('etc/tokens.csv'), 'utf8').split(',')[0],
  };
}
