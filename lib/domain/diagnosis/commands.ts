/** The flags that aim each program at the cluster that was examined, as shell text. */
export interface Aim {
  kubectl: string[];
  poller: string[];
}

/** No flags, for when no cluster was examined. */
export const NO_AIM: Aim = { kubectl: [], poller: [] };

/** Quotes the text for a POSIX shell, if it needs quotes. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/**
 * Whether the text is a valid Kubernetes name, and so is safe in a printed command. Files and a Subscription's fields
 * may hold any text, and quoting doesn't stop a name such as `--all` from being read as a flag.
 */
export function isObjectName(text: string): boolean {
  return /^[a-z0-9][a-z0-9.-]{0,252}$/.test(text);
}

/** A `catalog-poller` command for one catalog. For a ClusterCatalog, pass `clustercatalog` as the namespace. */
export function catalogCommand(
  aim: Aim,
  verb: string,
  { namespace, name }: { namespace: string; name: string },
  ...more: string[]
): string {
  const home = namespace && `${isObjectName(namespace) ? namespace : 'NAMESPACE'}/`;
  return new Commands(aim, '').poller([verb, `${home}${isObjectName(name) ? name : 'NAME'}`, ...more]);
}

/** Writes the commands for one namespace, or with an empty name for cluster-scoped objects. */
export class Commands {
  readonly #aim: Aim;
  readonly #namespace: string;

  constructor(aim: Aim, namespace: string) {
    this.#aim = aim;
    this.#namespace = namespace;
  }

  kubectl(...words: string[]): string {
    const scope = this.#namespace ? ['-n', this.#namespace] : [];
    return ['kubectl', ...this.#aim.kubectl, ...[...scope, ...words].map(shellWord)].join(' ');
  }

  /** `words` are quoted for the shell. `more` is added as it is, so it may refer to a shell variable. */
  poller(words: string[], ...more: string[]): string {
    return ['catalog-poller', ...words.map(shellWord), ...more, ...this.#aim.poller].join(' ');
  }

  patchSpec(object: string, spec: object): string {
    return this.kubectl('patch', object, '--type=merge', '-p', JSON.stringify({ spec }));
  }

  patchStatus(object: string, status: object): string {
    return this.kubectl('patch', object, '--subresource=status', '--type=merge', '-p', JSON.stringify({ status }));
  }

  /**
   * A command that annotates the Subscription. OLM resolves a namespace again whenever one of its Subscriptions
   * changes.
   */
  resolveAgain(subscription: string): string {
    return `${this.kubectl('annotate', subscription, '--overwrite')} catalog-poller/retried-at="$(date -u +%FT%TZ)"`;
  }

  waitFor(object: string, field: string, value: string): string {
    return this.kubectl('wait', object, `--for=jsonpath={.status.${field}}=${value}`, '--timeout=10m');
  }
}
