import { isIP } from 'node:net';
import type { HttpBindings } from '@hono/node-server';
import { type Handler, Hono, type MiddlewareHandler } from 'hono';
import type { ClusterView } from './board.ts';
import { renderCatalog } from './page/catalog.ts';
import { PAGE_HEADERS, renderNotFound } from './page/frame.ts';
import { renderOperator } from './page/operator.ts';
import { renderOperators } from './page/operators.ts';
import { renderOverview } from './page/overview.ts';

export type Env = { Bindings: HttpBindings };
export type App = Hono<Env>;

/** What one port offers besides the health routes, which every port has. */
export interface Routes {
  page?: () => { clusters: ClusterView[]; now: number };
  metrics?: { contentType: string; text(): Promise<string> };
  hook?: Handler<Env, '/hooks/:sender'>;
  /** Why checks have stopped. Empty while all is well. */
  faults(): string[];
  ready(): boolean;
  failed(error: Error): void;
}

export function createApp({ page, metrics, hook, faults, ready, failed }: Routes, loopback: boolean): App {
  const app: App = new Hono({ strict: false });
  const guard: MiddlewareHandler<Env> = async (c, next) =>
    !loopback || isLocalName(new URL(c.req.url).hostname)
      ? next()
      : c.text('This port is on loopback, and answers only as localhost or by its address.\n', 403);

  if (hook) {
    app.post('/hooks/:sender', hook);
    app.get('/hooks/:sender', (c) => c.text('Send hooks with POST.\n', 405, { allow: 'POST' }));
  }
  app.get('/healthz', (c) => {
    const found = faults();
    return found.length > 0 ? c.text(`${found.join('\n')}\n`, 503) : c.text('ok\n');
  });
  app.get('/readyz', (c) => (ready() ? c.text('ok\n') : c.text('The first pass has not ended yet.\n', 503)));
  if (page) {
    app.get('/', guard, async (c) => {
      const { clusters, now } = page();
      return c.html(await renderOverview(clusters, now, c.req.query()), 200, PAGE_HEADERS);
    });
    app.get('/catalogs/:cluster/:namespace/:name', guard, async (c) => {
      const { clusters, now } = page();
      const { cluster, namespace, name } = c.req.param();
      const shown = await renderCatalog(clusters, now, {
        cluster,
        namespace: namespace === '-' ? '' : namespace,
        name,
      });
      return c.html(shown.page, shown.status, PAGE_HEADERS);
    });
    app.get('/operators', guard, async (c) => {
      const { clusters, now } = page();
      return c.html(await renderOperators(clusters, now, c.req.query()), 200, PAGE_HEADERS);
    });
    app.get('/operators/:package', guard, async (c) => {
      const { clusters, now } = page();
      const shown = await renderOperator(clusters, now, c.req.param('package'), c.req.query());
      return c.html(shown.page, shown.status, PAGE_HEADERS);
    });
    app.notFound(async (c) => c.html(await renderNotFound(page().now), 404, PAGE_HEADERS));
  }
  if (metrics)
    app.get('/metrics', guard, async (c) => c.body(await metrics.text(), 200, { 'content-type': metrics.contentType }));
  app.onError((error, c) => {
    failed(error);
    return c.text('The request failed. The log has the cause.\n', 500);
  });
  return app;
}

// Whether a request's host name is safe on a loopback port. A web site can point its own name at 127.0.0.1 and read the
// answer (DNS rebinding), but not with `localhost` or an IP address.
function isLocalName(hostname: string): boolean {
  return hostname === 'localhost' || isIP(hostname.replace(/^\[|\]$/g, '')) !== 0;
}
