import { DescribeClusterCommand, EKSClient } from '@aws-sdk/client-eks';
import { AssumeRoleCommand, STSClient } from '@aws-sdk/client-sts';
import { SignatureV4 } from '@smithy/signature-v4';
import type { Clock } from '../../base/clock.ts';
import { PollerError } from '../../base/errors.ts';
import { MINUTE, SECOND } from '../../base/time.ts';
import type { EksConfig } from '../config/schema.ts';
import type { KubeconfigSource } from '../kube/connection.ts';
import { tokenKubeconfig } from '../kube/kubeconfig.ts';
import { awsFailure } from './failure.ts';

interface Credentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  expiration?: Date;
}

interface Endpoint {
  server: string;
  certificateAuthority: string | undefined;
}

const EXPIRY_MARGIN = 5 * MINUTE;
/**
 * How long an endpoint is cached. A cluster that is recreated under the same name has a new endpoint, and the old
 * endpoint sends no 401 that would make us look it up again.
 */
const ENDPOINT_LIFETIME = 15 * MINUTE;
const timeLimit = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(10 * SECOND) });

/** Logs in to an EKS cluster. Each call signs a new token, which needs no network. */
export function eksAccess(eks: EksConfig, clock: Clock): KubeconfigSource {
  const sts = new STSClient(eks.region ? { region: eks.region } : {});
  let assumed: Credentials | undefined;
  let known: { endpoint: Endpoint; until: number } | undefined;

  return async (refused) => {
    if (refused || (known && known.until <= clock.now())) known = undefined;
    if (refused || (assumed?.expiration?.getTime() ?? 0) - EXPIRY_MARGIN <= clock.now()) assumed = undefined;
    const region = await sts.config.region().catch(() => {
      throw new PollerError(
        'invalid-config',
        `The EKS cluster ${eks.name} has no region. Set eks.region or AWS_REGION.`,
      );
    });
    if (eks.roleArn) assumed ??= await assumeRole(sts, eks);
    const credentials: Credentials =
      assumed ??
      (await sts.config.credentials().catch((error: unknown) => {
        throw awsFailure(error, `log in to the EKS cluster ${eks.name}`, 'eks:DescribeCluster');
      }));
    known ??= { endpoint: await endpointOf(eks, region, credentials), until: clock.now() + ENDPOINT_LIFETIME };

    const { hostname } = sts.config.endpointProvider({ Region: region, UseFIPS: false, UseDualStack: false }).url;
    const signer = new SignatureV4({ service: 'sts', region, credentials, sha256: sts.config.sha256 });
    const { query } = await signer.presign(
      {
        method: 'GET',
        protocol: 'https:',
        hostname,
        path: '/',
        query: { Action: 'GetCallerIdentity', Version: '2011-06-15' },
        headers: { host: hostname, 'x-k8s-aws-id': eks.name },
      },
      { expiresIn: 60, signingDate: new Date(clock.now()) },
    );
    const pairs = Object.entries(query ?? {}).map(([key, value]) => `${key}=${encodeURIComponent(`${value}`)}`);
    const token = `k8s-aws-v1.${Buffer.from(`https://${hostname}/?${pairs.join('&')}`).toString('base64url')}`;
    return tokenKubeconfig({ ...known.endpoint, token });
  };
}

async function assumeRole(sts: STSClient, { roleArn, externalId }: EksConfig): Promise<Credentials> {
  try {
    const command = new AssumeRoleCommand({
      RoleArn: roleArn,
      RoleSessionName: 'catalog-poller',
      ExternalId: externalId,
    });
    const granted = (await sts.send(command, timeLimit())).Credentials;
    if (!granted?.AccessKeyId || !granted.SecretAccessKey) throw new Error('STS sent no credentials');
    return {
      accessKeyId: granted.AccessKeyId,
      secretAccessKey: granted.SecretAccessKey,
      sessionToken: granted.SessionToken,
      expiration: granted.Expiration,
    };
  } catch (error) {
    throw awsFailure(error, `assume the role ${roleArn}`, "sts:AssumeRole, and the role's trust policy");
  }
}

async function endpointOf(eks: EksConfig, region: string, credentials: Credentials): Promise<Endpoint> {
  if (eks.endpoint && eks.certificateAuthority) {
    return { server: eks.endpoint, certificateAuthority: eks.certificateAuthority };
  }
  const client = new EKSClient({ region, credentials });
  try {
    const { cluster } = await client.send(new DescribeClusterCommand({ name: eks.name }), timeLimit());
    const server = eks.endpoint ?? cluster?.endpoint;
    if (server)
      return { server, certificateAuthority: eks.certificateAuthority ?? cluster?.certificateAuthority?.data };
    throw new PollerError(
      'unreachable',
      `The EKS cluster ${eks.name} has no endpoint yet. Wait until the cluster is active.`,
    );
  } catch (error) {
    throw awsFailure(error, `describe the EKS cluster ${eks.name} in ${region}`, 'eks:DescribeCluster');
  } finally {
    client.destroy();
  }
}
