/** What a request asks for, in the terms that RBAC uses. Parts that its path lacks are empty. */
export interface Route {
  verb: string;
  group: string;
  version: string;
  namespace: string;
  /** The plural, such as `pods`. */
  resource: string;
  name: string;
  subresource: string;
}

const VERBS: Record<string, string> = { GET: 'get', POST: 'create', PUT: 'update', PATCH: 'patch', DELETE: 'delete' };

export function parseRoute(method: string, url: URL): Route {
  const [root, ...parts] = url.pathname.split('/').filter(Boolean).map(decodeURIComponent);
  if (root === 'api') parts.unshift('');
  const [group = '', version = '', ...rest] = root === 'api' || root === 'apis' ? parts : [];
  const namespace = rest[0] === 'namespaces' && rest.length > 2 ? (rest.splice(0, 2)[1] ?? '') : '';
  const [resource = '', name = '', subresource = ''] = rest;
  let verb = VERBS[method] ?? method.toLowerCase();
  if (verb === 'get' && !name) verb = url.searchParams.get('watch') === 'true' ? 'watch' : 'list';
  if (verb === 'delete' && !name) verb = 'deletecollection';
  return { verb, group, version, namespace, resource, name, subresource };
}
