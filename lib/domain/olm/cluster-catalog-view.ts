import { referenceOf } from '../image/reference.ts';
import { identityOf, imageOf } from './catalog.ts';
import type { CatalogView } from './catalog-view.ts';
import { type ClusterCatalog, isServing, resolvedImageOf, unpackFailureOf } from './cluster-catalog.ts';
import { lockAndPinOf } from './lock.ts';
import { imageManagerOf } from './owners.ts';

export function clusterCatalogView(catalog: ClusterCatalog): CatalogView {
  const image = imageOf(catalog);
  const minutes = catalog.spec.source.image?.pollIntervalMinutes;
  const { lock, pin, unlocked } = lockAndPinOf(catalog);
  const failure = unpackFailureOf(catalog);
  const serving = { pod: null, imageID: resolvedImageOf(catalog), ready: isServing(catalog) };
  const named = referenceOf(image ?? '')?.digest;
  const servesSpecImage = !named || !serving.imageID || serving.imageID.endsWith(`@${named}`);
  const fault = failure ? `catalogd says ${failure.message}` : undefined;
  const atRisk = servesSpecImage
    ? null
    : `a restart of catalogd would leave the catalog nothing to serve. Set spec.source.image.ref back to ${serving.imageID}`;
  const polls = minutes ? `catalogd should follow within ${minutes} minutes` : 'catalogd does not poll the tag';
  const polled = failure ? 'catalogd may try again by itself' : polls;
  return {
    catalog,
    identity: identityOf(catalog),
    generation: catalog.metadata.generation,
    image,
    lock,
    pin,
    imageManager: imageManagerOf(catalog),
    secrets: { namespace: '', names: [] },
    serving,
    servesSpecImage,
    allServing: [serving],
    candidate: null,
    rolling: false,
    olmUpdating: false,
    disconnected: false,
    outage: serving.ready ? null : `the catalog is not serving${fault ? `, because ${fault}` : ''}`,
    wording: {
      findings: (running, tag) => ({
        'same-digest': `the catalog serves the tag's digest ${tag}`,
        'same-content': `the catalog serves the same content as the tag, under another digest (${running}, not ${tag})`,
        'new-content': `the tag has moved from ${running} to ${tag}${lock ? '' : `, and ${polled}`}`,
        'node-behind': `catalogd keeps pulling old content, ${running}, though the tag has moved to ${tag}`,
        'no-pod': `the digest in the catalog's spec is not served${failure ? '' : ' yet'}`,
        'no-image-id': 'the catalog has resolved no digest yet',
        ignored: 'the catalog is ignored, because its mode is ignore or it is Unavailable',
      }),
      fault,
      remark: (_drifted, _policy, cluster) => (failure ? atRisk : unlocked(cluster)),
      restart: 'a retry or restart of catalogd',
      olmPolls: Boolean(minutes),
    },
  };
}
