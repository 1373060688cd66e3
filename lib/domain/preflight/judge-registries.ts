import type { PollerError } from '../../base/errors.ts';
import { groupsOf } from '../../base/lists.ts';
import { counted } from '../../base/text.ts';
import { shellWord } from '../diagnosis/commands.ts';
import { isClusterCatalog } from '../olm/catalog.ts';
import { outcome, type PreflightOutcome } from './items.ts';
import { onCatalog } from './judge-admission.ts';
import { named, namespaceOf, type PreflightPlan } from './plans.ts';
import type { Remedies } from './remedies.ts';
import { rights } from './rights.ts';

/** The result of looking up one catalog's tag in the way that a pass would. */
export interface Asked {
  plan: PreflightPlan;
  image: string;
  /** The registry that the image names. */
  host: string;
  /** The mirror that answered in place of `host`, if one did. */
  mirror?: string | undefined;
  error: PollerError | null;
  /** After a refused login: the pull secrets that the account may not read. */
  unreadable: { namespace: string; name: string }[];
  /**
   * After a refused login: whether the account may read any secret in the catalog's namespace, such as one that the
   * remedy creates.
   */
  readsSecrets: boolean;
}

const OF_THE_HOST = ['unreachable', 'untrusted-certificate', 'no-tls', 'rate-limited', 'out-of-time', 'bad-response'];

function causeOf({ host, image, error, plan, unreadable }: Asked): string {
  if (!error) return host;
  if (OF_THE_HOST.includes(error.code)) return `${host} ${error.code}`;
  if (error.code !== 'unauthorized') return `${image} ${error.code}`;
  return `${host} login ${unreadable.length > 0} ${unreadable[0]?.namespace ?? namespaceOf(plan)}`;
}

/**
 * Turns the registries' answers into preflight outcomes. Answers with the same cause share one outcome. `elsewhere` is
 * true if preflight tests another account, with --as. The poller that uses that account may be on another network, so a
 * registry that this machine can't reach is then `unknown`, and not a failure.
 */
export function judgeRegistries(answers: Asked[], remedies: Remedies, elsewhere: boolean): PreflightOutcome[] {
  return groupsOf(answers, causeOf).map((same) => {
    const [{ host, image, error }] = same;
    if (!error) {
      const tags = counted(new Set(same.map((one) => one.image)).size, 'tag', 'tags');
      const mirrors = [...new Set(same.flatMap(({ mirror }) => mirror ?? []))].join(', ');
      const through = mirrors && `, through ${mirrors}`;
      return outcome(
        'registry',
        host,
        'pass',
        `Found ${tags} of ${counted(same.length, 'catalog', 'catalogs')}${through}.`,
      );
    }
    const { code } = error;
    const message = `${error.message} This stops the checks of ${named(same.map(({ plan }) => plan))}.`;
    if (code === 'rate-limited' || code === 'out-of-time' || code === 'internal')
      return outcome('registry', host, 'unknown', error.message);
    if (code === 'unreachable' && elsewhere)
      return outcome(
        'registry',
        host,
        'unknown',
        `${error.message} The registry was asked from this machine, and the poller's own network may differ.`,
      );
    const subject = OF_THE_HOST.includes(code) || code === 'unauthorized' ? host : image;
    return outcome('registry', subject, 'fail', message, remedyFor(same, error, remedies));
  });
}

function remedyFor(same: [Asked, ...Asked[]], error: PollerError, remedies: Remedies): string {
  const [{ host }] = same;
  const { code, host: atFault = host } = error;
  const inConfig = (setting: string): string =>
    `# In the config file:\nregistries:\n  hosts:\n    - host: ${JSON.stringify(atFault)}\n      ${setting}`;
  if (code === 'untrusted-certificate')
    return `${inConfig('caFile: ca.pem # the CA of the registry. Or put the PEM text in the key ca')}\n# Or, with the Helm chart: --set-file extraCa=ca.pem`;
  if (code === 'no-tls') return inConfig('plainHttp: true');
  if (code === 'unauthorized') return loginFor(same, atFault, remedies);
  if (OF_THE_HOST.includes(code))
    return `# Where the poller runs, this request must get 200 or 401. Open the network path, or set HTTPS_PROXY or a mirror.\ncurl -sSI ${shellWord(`https://${host === 'docker.io' ? 'registry-1.docker.io' : host}/v2/`)}`;
  const edits = same.map(({ plan }) => onCatalog(plan, remedies, 'edit'));
  return [code === 'not-found' ? '# Push the tag, or name another:' : '# To name another image:', ...edits].join('\n');
}

function loginFor(same: [Asked, ...Asked[]], host: string, remedies: Remedies): string {
  const [{ plan, readsSecrets }] = same;
  const read = (namespace: string, names: string[]): string =>
    remedies.grant('pull', namespace, rights('get', 'secrets', '', [...new Set(names)]));
  const unreadable = groupsOf(
    same.flatMap((one) => one.unreadable),
    ({ namespace }) => namespace,
  );
  if (unreadable.length > 0) {
    const grants = unreadable.map((some) =>
      read(
        some[0].namespace,
        some.map(({ name }) => name),
      ),
    );
    return grants.join('\n');
  }
  const namespace = namespaceOf(plan);
  if (!namespace)
    return `# A ClusterCatalog has no pull secret. Log in where the poller runs, or add the login to OpenShift's global pull secret.\ndocker login ${shellWord(host)}`;
  const secret = `pull-${host
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')}`;
  const create = remedies.kubectl(namespace, 'create', 'secret', 'docker-registry', secret, `--docker-server=${host}`);
  const login = `--docker-username="\${REGISTRY_USER:?}" --docker-password="\${REGISTRY_PASSWORD:?}"`;
  const patches = same.map(({ plan: one }) => {
    const earlier = isClusterCatalog(one.catalog) ? [] : (one.catalog.spec.secrets ?? []);
    const patch = JSON.stringify({ spec: { secrets: [...new Set([...earlier, secret])] } });
    return onCatalog(one, remedies, 'patch', '--type=merge', '-p', patch);
  });
  return [
    [
      `${create} ${login} --dry-run=client -o yaml | ${remedies.kubectl(namespace, 'apply', '-f', '-')}`,
      ...patches,
    ].join(' &&\n'),
    ...(readsSecrets ? [] : [read(namespace, [secret])]),
  ].join('\n');
}
