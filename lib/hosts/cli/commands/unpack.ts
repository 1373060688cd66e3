import { readDirectoryBundle, readImageBundle } from '../../../adapters/content/bundle/files.ts';
import type { BlobSource } from '../../../adapters/content/layers/image.ts';
import { withSavedImage } from '../../../adapters/content/layout/saved-image.ts';
import { savedImageAt } from '../../../adapters/content/layout/source.ts';
import { localImages, localSettings } from '../../../adapters/registry/local-images.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import { hasCode, PollerError } from '../../../base/errors.ts';
import { oneLine } from '../../../base/text.ts';
import type { FetchedBundle } from '../../../tools/unpack/fetch.ts';
import { packBundle } from '../../../tools/unpack/pack.ts';
import { INVALID, reportOn, type UnpackReport } from '../../../tools/unpack/report.ts';
import { EXIT, type ExitStatus } from '../exit-status.ts';
import { pathOrImage } from '../selection.ts';
import { render, type Terminal } from '../terminal.ts';
import { unpackTable } from '../views/unpack.ts';
import type { UnpackFlags } from './unpack-cluster.ts';

export async function unpack(image: string | undefined, flags: UnpackFlags, terminal: Terminal): Promise<ExitStatus> {
  const report = await run(image, flags, terminal);
  terminal.out(render(flags.output, { items: [report] }, () => unpackTable(report)));
  return report.outcome === 'invalid' || report.outcome === 'waiting' ? EXIT.waiting : EXIT.clear;
}

async function run(image: string | undefined, flags: UnpackFlags, terminal: Terminal): Promise<UnpackReport> {
  const usage = (message: string): PollerError => new PollerError('usage', message);
  const { namespace, catalog, forSubscription, dryRun } = flags;
  if ([image, catalog, forSubscription].includes('')) throw usage('An image or a name is empty. Fill it in.');
  const isPath = image !== undefined && typeof pathOrImage(image) === 'string';
  if (isPath && (!dryRun || forSubscription)) {
    throw usage(
      'OLM finds a bundle by its image, so a directory, layout or archive can only be checked. Run: catalog-poller unpack PATH --dry-run',
    );
  }

  if (forSubscription) {
    if (catalog && !image) throw usage('The Subscription names its own catalog. Leave out --catalog.');
    const { freeSubscription } = await import('./unpack-cluster.ts');
    return freeSubscription(forSubscription, image, flags, terminal);
  }
  if (!image) throw usage('Name a bundle image, or a Subscription with --for-subscription.');
  const namesCluster = Boolean(catalog ?? flags.context ?? flags.cluster ?? flags.kubeconfig);
  if (isPath || (dryRun && !namespace && !namesCluster)) return checkAlone(image, flags, terminal.env);
  if (!namespace) throw usage("Name the catalog's namespace with -n, or only check the bundle with --dry-run.");

  const { storeImage } = await import('./unpack-cluster.ts');
  try {
    return await storeImage(image, namespace, flags, terminal);
  } catch (error) {
    if (!dryRun || namesCluster || !hasCode(error, 'no-kubeconfig')) throw error;
    terminal.err(`warning: Only the bundle is checked. ${oneLine(error.message, 2000)}\n`);
    return checkAlone(image, flags, terminal.env);
  }
}

/** Checks a bundle without a cluster, using only this machine's files and registry logins. */
async function checkAlone(image: string, flags: UnpackFlags, env: NodeJS.ProcessEnv): Promise<UnpackReport> {
  const source = pathOrImage(image);
  const fromImage = async (blobs: BlobSource, digest: string): Promise<FetchedBundle> => ({
    image,
    digest,
    packed: packBundle(await readImageBundle(blobs, digest)),
  });
  const fromPath = async (path: string): Promise<FetchedBundle> => {
    const saved = await savedImageAt(path);
    if (saved) return withSavedImage(saved, fromImage);
    return { image, digest: null, packed: packBundle(await readDirectoryBundle(path)) };
  };
  const bundle = await (typeof source === 'string'
    ? fromPath(source)
    : localImages(localSettings(flags.config, env), clock)(source, fromImage));
  return bundle.packed.problems.length > 0
    ? reportOn(bundle, flags, 'invalid', INVALID)
    : reportOn(bundle, flags, 'fits', 'The bundle fits in one ConfigMap. No cluster was asked.');
}
