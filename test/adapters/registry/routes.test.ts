import { expect, test } from 'vitest';
import { fromFirstRoute } from '../../../lib/adapters/registry/image-sources.ts';
import { PollerError } from '../../../lib/base/errors.ts';
import { parseReference } from '../../../lib/domain/image/reference.ts';

const routes = {
  mirrors: [parseReference('empty.test/index:v1'), parseReference('mirror.test/index:v1')],
  source: parseReference('source.test/index:v1'),
};

test.each([
  ['unauthorized', undefined, 'mirror.test'],
  ['untrusted-certificate', 'tokens.test', 'tokens.test'],
])('when no mirror gives the image, an error of %s names the host at fault', async (code, host, atFault) => {
  const found = fromFirstRoute(routes, async ({ registry }) => {
    throw registry === 'mirror.test' ? new PollerError(code, 'No.', { host }) : new PollerError('not-found', 'No.');
  });

  await expect(found).rejects.toMatchObject({ code, host: atFault });
});
