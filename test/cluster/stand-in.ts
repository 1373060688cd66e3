// Plays OLM's catalog operator on the test cluster, for as long as OLM itself is not installed there.
import { setTimeout as sleep } from 'node:timers/promises';
import { reconcileCatalogs } from '../../lib/demo/olm-stand-in.ts';
import { kubeClient } from '../scenarios/world/kube-client.ts';
import { adminAccess, OPM_IMAGE } from './access.ts';

const kube = kubeClient(adminAccess());

async function sweep() {
  const crd = await kube.get(
    '/apis/apiextensions.k8s.io/v1/customresourcedefinitions/catalogsources.operators.coreos.com',
  );
  const installedByOlm = crd.spec.versions.some((version) => version.schema.openAPIV3Schema.properties?.spec);
  if (installedByOlm) return;
  const options = { now: Date.now(), opmImage: OPM_IMAGE, utilImage: OPM_IMAGE };
  const { errors } = await reconcileCatalogs(kube.request, options);
  for (const error of errors) console.error(new Date(), error);
}

async function main() {
  for (;;) {
    // The API server may be restarting.
    await sweep().catch((error) => console.error(new Date(), error.message));
    await sleep(400);
  }
}

main();
