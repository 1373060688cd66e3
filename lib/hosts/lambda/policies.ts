import { PollerError } from '../../base/errors.ts';

export type Resource = string | Record<string, unknown>;

export interface Statement {
  Effect: 'Allow';
  Action: string[];
  Resource: Resource[];
}

/**
 * IAM limits a role's inline policies to 10,240 characters in total. The remainder is left for the fixed policy in
 * infra/aws/roles.yml.
 */
const INLINE_SIZE = 9000;
const MANAGED_SIZE = 6144;
/** A role may have ten managed policies, and running in a VPC uses one of them. */
const MOST_MANAGED = 9;

export function policyDocument(statements: Statement[]): object {
  return { Version: '2012-10-17', Statement: statements };
}

/**
 * Splits statements over IAM policies. The role's inline policy is filled first, and then as many managed policies as
 * are needed.
 */
export function fitPolicies(statements: Statement[]): { inline: Statement[]; managed: Statement[][] } {
  const inline: Statement[] = [];
  const managed: Statement[][] = [];
  let current = inline;
  for (const statement of statements) {
    for (const resource of statement.Resource) {
      const limit = current === inline ? INLINE_SIZE : MANAGED_SIZE;
      // Measuring the JSON is safe, because a reference such as ${AWS::Region} is no shorter than its value.
      const alone = { ...statement, Resource: [resource] };
      if (JSON.stringify(policyDocument([...current, alone])).length > limit) {
        current = [];
        if (managed.push(current) > MOST_MANAGED) throw tooLarge();
      }
      const last = current.at(-1);
      if (last?.Action === statement.Action) last.Resource.push(resource);
      else current.push(alone);
    }
  }
  return { inline, managed };
}

function tooLarge(): PollerError {
  return new PollerError(
    'invalid-config',
    "The worker's rights don't fit in the policies that IAM allows a role. To shorten the policies, give secrets by name rather than by ARN, or use * in --ecr-repositories. You can also split the clusters between stacks with --stage.",
  );
}
