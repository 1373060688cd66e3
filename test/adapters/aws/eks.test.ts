import { expect, test } from 'vitest';
import { eksAccess } from '../../../lib/adapters/aws/eks.ts';
import { readEksToken } from './eks-token.ts';
import { awsError, fakeAws } from './fake-aws.ts';

const ROLE = 'arn:aws:iam::111122223333:role/poller';

async function setUp(eks) {
  let now = Date.parse('2030-01-01T00:00:00Z');
  const clock = { now: () => now };
  const aws = await fakeAws(clock);
  aws.actions.DescribeCluster = () => ({
    cluster: { endpoint: 'https://127.0.0.1:1', certificateAuthority: { data: 'Q0E=' } },
  });
  aws.actions.AssumeRole = () => ({
    status: 200,
    body: `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>ASSUMED</AccessKeyId>
      <SecretAccessKey>assumed</SecretAccessKey><SessionToken>a+b/c=</SessionToken>
      <Expiration>${new Date(now + 3_600_000).toISOString()}</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`,
  });
  const access = eksAccess({ name: 'prod', ...eks }, clock);
  const login = async (refused = false, minutesLater = 0) => {
    now += minutesLater * 60_000;
    const config = await access(refused);
    return { ...config.getCurrentCluster(), token: config.getCurrentUser().token };
  };
  return { aws, login };
}

test.each([
  ['eu-west-1', 'sts.eu-west-1.amazonaws.com'],
  ['us-east-1', 'sts.us-east-1.amazonaws.com'],
  ['cn-north-1', 'sts.cn-north-1.amazonaws.com.cn'],
])('in %s the token is a presigned call to %s for this cluster alone', async (region, host) => {
  const { login } = await setUp({ region });
  const { token, ...cluster } = await login();

  expect(cluster).toMatchObject({ server: 'https://127.0.0.1:1', caData: 'Q0E=', skipTLSVerify: false });
  expect(readEksToken(token, 'prod', 'testing')).toEqual({
    valid: true,
    keyId: 'testing',
    host,
    query: {
      Action: 'GetCallerIdentity',
      Version: '2011-06-15',
      'X-Amz-Algorithm': 'AWS4-HMAC-SHA256',
      'X-Amz-Credential': `testing/20300101/${region}/sts/aws4_request`,
      'X-Amz-Date': '20300101T000000Z',
      'X-Amz-Expires': '60',
      'X-Amz-SignedHeaders': 'host;x-k8s-aws-id',
    },
  });
  expect(readEksToken(token, 'other', 'testing').valid).toBe(false);
});

test('a role describes the cluster and signs, and is assumed again near its expiry or after a 401', async () => {
  const { aws, login } = await setUp({ roleArn: ROLE, externalId: 'outside' });
  const { token } = await login();
  expect(readEksToken(token, 'prod', 'assumed')).toMatchObject({
    valid: true,
    query: { 'X-Amz-Security-Token': 'a+b/c=' },
  });
  expect((await login(false, 10)).token).not.toBe(token);
  expect(aws.calls).toMatchObject([
    { action: 'AssumeRole', keyId: 'testing', input: { RoleArn: ROLE, ExternalId: 'outside' } },
    { action: 'DescribeCluster', keyId: 'ASSUMED', input: { name: 'prod' } },
  ]);

  await login(false, 46);
  await login(true);
  expect(aws.callsTo('AssumeRole')).toHaveLength(3);
});

test('an endpoint and a CA in the config need no call to AWS', async () => {
  const { aws, login } = await setUp({ endpoint: 'https://127.0.0.1:2', certificateAuthority: 'T1dO' });
  expect(await login()).toMatchObject({ server: 'https://127.0.0.1:2', caData: 'T1dO' });
  expect(aws.calls).toEqual([]);
});

test.each([
  ['ResourceNotFoundException', 'not-found', 'Check the name and region'],
  ['AccessDeniedException', 'unauthorized', 'eks:DescribeCluster'],
])('%s is one sentence with the next step', async (type, code, advice) => {
  const { aws, login } = await setUp({});
  aws.actions.DescribeCluster = () => awsError(type);
  await expect(login()).rejects.toMatchObject({ code, message: expect.stringContaining(advice) });
});
