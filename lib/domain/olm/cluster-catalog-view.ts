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
    : `a restart of catalogd would leave it nothing to serve, so set its ref back to ${serving.imageID}`;
  const polls = minutes ? `catalogd should follow within ${minutes} minutes` : 'catalogd does not poll it';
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
    outage: serving.ready ? null : `it is not serving${fault ? `, as ${fault}` : ''}`,
    wording: {
      findings: (running, tag) => ({
        'same-digest': `it serves the tag's digest ${tag}`,
        'same-content': `it serves the same content as the tag, under another digest (${running}, not ${tag})`,
        'new-content': `the tag has moved from ${running} to ${tag}${lock ? '' : `; ${polled}`}`,
        'node-behind': `catalogd keeps pulling old content, ${running}, though the tag has moved to ${tag}`,
        'no-pod': `the digest in its spec is not served${failure ? '' : ' yet'}`,
        'no-image-id': 'it has resolved no digest yet',
        ignored: 'it is ignored, by its mode or as Unavailable',
      }),
      fault,
      remark: () => (failure ? atRisk : unlocked),
      restart: 'a retry or restart of catalogd',
      olmPolls: Boolean(minutes),
    },
  };
}
