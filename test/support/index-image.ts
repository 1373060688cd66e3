import { buildImage } from '../../lib/demo/images.ts';

/** An image with the label without which catalogd unpacks nothing. */
export function buildIndexImage(options) {
  return buildImage({ labels: { 'operators.operatorframework.io.index.configs.v1': '/configs' }, ...options });
}
