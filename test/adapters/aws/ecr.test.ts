import { expect, test, vi } from 'vitest';
import { parseEcrHost } from '../../../lib/adapters/aws/ecr-host.ts';
import { expand } from '../../../lib/adapters/registry/expand.ts';
import { registries } from '../../../lib/adapters/registry/registries.ts';
import { buildImage, buildIndex } from '../../../lib/demo/images.ts';
import { parseReference } from '../../../lib/domain/image/reference.ts';
import { awsError, fakeAws } from './fake-aws.ts';

const HOST = '111122223333.dkr.ecr.eu-west-1.amazonaws.com';
const HOUR = 3_600_000;
const image = buildImage({ version: '1' });
const index = buildIndex([image]);
const pullSecret = { username: 'AWS', password: 'from-secret', origin: 'secret olm/pull' };

async function setUp() {
  const clock = { time: Date.parse('2030-01-01T00:00:00Z'), now: () => clock.time, sleep: async () => {} };
  const aws = await fakeAws(clock);
  Object.assign(aws.actions, {
    DescribePullThroughCacheRules: () => ({ pullThroughCacheRules: [{ ecrRepositoryPrefix: 'quay' }] }),
    DescribeImages: () => ({ imageDetails: [{ imageDigest: index.digest }] }),
    BatchGetImage({ imageIds: [{ imageDigest }] }) {
      const found = [image, index].find(({ digest }) => digest === imageDigest);
      return found
        ? { images: [{ imageManifest: `${found.manifest}` }] }
        : { failures: [{ failureCode: 'ImageNotFound' }] };
    },
    GetAuthorizationToken: () => ({
      authorizationData: [{ authorizationToken: btoa('AWS:from-role'), expiresAt: (clock.time + 12 * HOUR) / 1000 }],
    }),
  });
  // Stands in for ECR's /v2/ API, with no network.
  const pulls = [];
  const transport = async ({ method, url, headers }) => {
    const password = atob(headers?.Authorization?.slice(6) ?? '').slice(4);
    if (!password.startsWith('from-')) {
      return { status: 401, url, headers: { 'www-authenticate': 'Basic realm="ecr"' }, body: Buffer.alloc(0) };
    }
    pulls.push(`${method} ${password}`);
    return { status: 200, url, headers: { 'docker-content-digest': index.digest }, body: index.manifest };
  };
  const opener = registries(clock, () => transport)();
  const open = (path = 'index', ...credentials) =>
    opener(parseReference(`${HOST}/${path}`), { credentials, problems: [] });
  return { aws, clock, pulls, open };
}

test.each([
  ['dkr.ecr.us-gov-west-1.amazonaws.com', 'us-gov-west-1', false, false],
  ['dkr.ecr-fips.us-east-1.amazonaws.com', 'us-east-1', true, false],
  ['dkr.ecr.cn-north-1.amazonaws.com.cn', 'cn-north-1', false, false],
  ['dkr.ecr.eusc-de-east-1.amazonaws.eu', 'eusc-de-east-1', false, false],
  ['dkr-ecr.eu-west-1.on.aws', 'eu-west-1', false, true],
  ['dkr-ecr-fips.us-east-1.on.aws:443', 'us-east-1', true, true],
  ['dkr-ecr.cn-north-1.on.amazonwebservices.com.cn', 'cn-north-1', false, true],
])('%s is ECR', (rest, region, fips, dualStack) => {
  expect(parseEcrHost(`111122223333.${rest}`)).toEqual({ account: '111122223333', region, fips, dualStack });
});

test.each([
  'public.ecr.aws',
  `${HOST}.example`,
  `x.${HOST}`,
  `${HOST}:5000`,
  HOST.replace('eu-west-1', 's3-external-1'),
])('%s is not private ECR', (host) => expect(parseEcrHost(host)).toBeNull());

test("polls go to the image's account and region, and only a new digest is pulled", async () => {
  const { aws, open, pulls } = await setUp();
  for (let poll = 0; poll < 3; poll++) {
    const repository = open('quay-mirror/index', pullSecret);
    const content = await expand(repository, await repository.digestOfTag('latest'));
    expect(content.images).toMatchObject([{ config: image.configDigest }]);
  }
  const poll = { region: 'eu-west-1', input: { registryId: '111122223333', imageIds: [{ imageTag: 'latest' }] } };
  expect(aws.callsTo('DescribeImages')).toMatchObject([poll, poll, poll]);
  expect(aws.callsTo('BatchGetImage')).toHaveLength(2);
  expect(aws.callsTo('DescribePullThroughCacheRules')).toHaveLength(1);
  expect(pulls).toEqual([]);
});

test('only ImageNotFound means that a digest is unknown', async () => {
  const { aws, open } = await setUp();
  expect(await open().manifest(image.configDigest)).toBeNull();
  aws.actions.BatchGetImage = () => ({ failures: [{ failureCode: 'KmsError' }] });
  await expect(open().manifest(image.digest)).rejects.toThrow('KmsError');
  aws.actions.BatchGetImage = () => ({ images: [{ imageManifest: '{}' }] });
  await expect(open().manifest(image.digest)).rejects.toMatchObject({ code: 'digest-mismatch' });
  aws.actions.DescribeImages = () => awsError('ImageNotFoundException');
  await expect(open().digestOfTag('latest')).rejects.toMatchObject({ code: 'not-found' });
});

test.each([
  ['ARCHIVED', 'the image is archived. Push it again, or restore it'],
  ['ACTIVATING', 'the image is being restored'],
])('an image that is %s counts as missing, and no pull secret is tried', async (imageStatus, advice) => {
  const { aws, open, pulls } = await setUp();
  aws.actions.DescribeImages = () => ({ imageDetails: [{ imageDigest: index.digest, imageStatus }] });
  aws.actions.BatchGetImage = () => ({ failures: [{ failureCode: 'ImageInaccessible' }] });
  const repository = open('index', pullSecret);
  await expect(repository.digestOfTag('latest')).rejects.toMatchObject({
    code: 'not-found',
    message: expect.stringContaining(advice),
  });
  expect([await repository.manifest(index.digest), pulls]).toEqual([null, []]);
  aws.actions.DescribeImages = () => ({ imageDetails: [{ imageDigest: index.digest, imageStatus: 'ACTIVE' }] });
  expect(await repository.digestOfTag('latest')).toBe(index.digest);
});

test('a pull-through cache is really pulled from, with one token until it expires', async () => {
  const { aws, clock, open, pulls } = await setUp();
  for (const hours of [0, 11, 1]) {
    clock.time += hours * HOUR;
    expect(await open('quay/index').digestOfTag('latest')).toBe(index.digest);
    expect(aws.callsTo('GetAuthorizationToken')).toHaveLength(hours === 1 ? 2 : 1);
  }
  expect(pulls).toEqual(Array(3).fill('GET from-role'));
  expect(aws.callsTo('DescribeImages')).toEqual([]);
});

test('a registry whose cache rules may not be listed is still polled', async () => {
  const { aws, open } = await setUp();
  aws.actions.DescribePullThroughCacheRules = () => awsError('AccessDeniedException');
  expect(await open().digestOfTag('latest')).toBe(index.digest);
});

test('the pull secret is used if our identity is refused, and both are named if both are', async () => {
  const { aws, open, pulls } = await setUp();
  aws.actions.DescribeImages = () => awsError('AccessDeniedException');
  expect(await open('index', pullSecret).digestOfTag('latest')).toBe(index.digest);
  expect(pulls).toEqual(['HEAD from-secret']);
  const expired = open('index', { ...pullSecret, password: 'expired' });
  await expect(expired.digestOfTag('latest')).rejects.toThrow(/secret olm\/pull.*ecr:DescribeImages/);
});

test('with no AWS credentials the error says so, unless there is a pull secret', async () => {
  const { open } = await setUp();
  // The metadata service is off for all tests, so this leaves the SDK nowhere to look.
  for (const name of Object.keys(process.env)) {
    if (/^AWS_(ACCESS|SECRET|SESSION|PROFILE|CONTAINER|WEB|ROLE)/.test(name)) vi.stubEnv(name, undefined);
  }
  vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', '/dev/null');
  vi.stubEnv('AWS_CONFIG_FILE', '/dev/null');

  await expect(open().digestOfTag('latest')).rejects.toMatchObject({
    code: 'unauthorized',
    message: expect.stringMatching(/no AWS credentials\. Set AWS_PROFILE.*Or name a pull secret/),
  });
  expect(await open('index', pullSecret).digestOfTag('latest')).toBe(index.digest);
});
