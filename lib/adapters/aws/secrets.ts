import { decodeText } from '../../base/decode.ts';
import { messageOf, PollerError } from '../../base/errors.ts';
import { oneLine } from '../../base/text.ts';

/** Reads a Secrets Manager secret by name or ARN. The SDK is loaded on first use, since many runs never need it. */
export async function readSecret(id: string): Promise<string> {
  const { GetSecretValueCommand, SecretsManagerClient } = await import('@aws-sdk/client-secrets-manager');
  const region = id.startsWith('arn:') ? id.split(':')[3] : undefined;
  const client = new SecretsManagerClient(region ? { region } : {});
  try {
    const secret = await client.send(new GetSecretValueCommand({ SecretId: id }), {
      abortSignal: AbortSignal.timeout(10_000),
    });
    return secret.SecretString ?? decodeText(secret.SecretBinary ?? new Uint8Array(), `The secret ${id}`);
  } catch (error) {
    if (error instanceof PollerError) throw error;
    throw new PollerError(
      'no-secret',
      `Can't read the secret ${id} (${oneLine(messageOf(error), 300)}). Check the secret's name, and that the poller has the right to secretsmanager:GetSecretValue.`,
    );
  } finally {
    client.destroy();
  }
}
