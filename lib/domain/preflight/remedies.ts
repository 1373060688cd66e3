import { dump } from 'js-yaml';
import { type Aim, shellWord } from '../diagnosis/commands.ts';
import { fingerprint } from '../image/digest.ts';
import { type RbacRole, type Right, rulesFor } from './rights.ts';

export interface Account {
  user: string;
  groups: string[];
}

const RBAC = 'rbac.authorization.k8s.io';
/**
 * The group that our own role bindings name. It serves logins whose user name changes with each session, such as those
 * of EKS.
 */
const GROUP = 'catalog-poller';

export function serviceAccountOf(user: string): { namespace: string; name: string } | null {
  const [, namespace, name] = /^system:serviceaccount:([a-z0-9][a-z0-9-]*):([a-z0-9][a-z0-9.-]*)$/.exec(user) ?? [];
  return namespace && name ? { namespace, name } : null;
}

export function roleName(role: RbacRole): string {
  return `catalog-poller-${role}`;
}

/**
 * Writes the shell commands that fix one account's problems on one cluster. The commands need no file from this
 * project.
 */
export class Remedies {
  readonly #aim: Aim;
  readonly #subject: { kind: string; name: string; namespace?: string };
  /**
   * A suffix for the names of new roles and bindings. The suffix keeps those names from clashing with those of our
   * manifests, the chart or another account.
   */
  readonly #suffix: string;

  constructor(aim: Aim, { user, groups }: Account) {
    const account = serviceAccountOf(user);
    const other = groups.includes(GROUP) ? { kind: 'Group', name: GROUP } : { kind: 'User', name: user };
    this.#aim = aim;
    this.#subject = account ? { kind: 'ServiceAccount', ...account } : other;
    this.#suffix = fingerprint(JSON.stringify(this.#subject)).slice(0, 6);
  }

  /** Returns a kubectl command for this cluster. Pass an empty `namespace` for a cluster-scoped object. */
  kubectl(namespace: string, ...words: string[]): string {
    const all = [...(namespace ? ['-n', namespace] : []), ...words];
    return ['kubectl', ...this.#aim.kubectl, ...all.map(shellWord)].join(' ');
  }

  poller(...words: string[]): string {
    return ['catalog-poller', ...words.map(shellWord), ...this.#aim.poller].join(' ');
  }

  /**
   * Returns a command that creates the namespace unless it exists. Several remedies may begin with this command, so it
   * must be safe to repeat.
   */
  namespace(name: string): string {
    return `${this.kubectl('', 'get', 'namespace', name)} 2>/dev/null || ${this.kubectl('', 'create', 'namespace', name)}`;
  }

  /** Returns a command that binds one of our ClusterRoles to the account. */
  bind(role: RbacRole, namespace: string): string {
    const { kind, name, namespace: home } = this.#subject;
    const binding = [namespace ? 'rolebinding' : 'clusterrolebinding', `${roleName(role)}-${this.#suffix}`];
    const subject = `--${kind.toLowerCase()}=${home ? `${home}:` : ''}${name}`;
    return this.kubectl(namespace, 'create', ...binding, `--clusterrole=${roleName(role)}`, subject);
  }

  /**
   * Returns a command that makes a role with just these rights, and binds it. The role's name depends on the rights, so
   * a later remedy never overwrites the role of an earlier one.
   */
  grant(role: RbacRole, namespace: string, rights: Right[]): string {
    const kind = namespace ? 'Role' : 'ClusterRole';
    const rules = rulesFor(rights);
    const name = `${roleName(role)}-${fingerprint(this.#suffix, JSON.stringify(rules)).slice(0, 6)}`;
    const head = (of: string): object => ({ apiVersion: `${RBAC}/v1`, kind: of, metadata: { name } });
    const objects = [
      { ...head(kind), rules },
      { ...head(`${kind}Binding`), roleRef: { apiGroup: RBAC, kind, name }, subjects: [this.#subject] },
    ];
    const text = objects.map((object) => dump(object, { flowLevel: 2, lineWidth: -1 })).join('---\n');
    return `${this.kubectl(namespace, 'apply', '-f', '-')} <<'EOF'\n${text}EOF`;
  }
}
