import pLimit from 'p-limit';
import * as z from 'zod';
import type { Clock } from '../../base/clock.ts';
import { compiled } from '../../base/compiled.ts';
import { hasCode, PollerError } from '../../base/errors.ts';
import type { Connection } from './connection.ts';
import { listPieces } from './list-pieces.ts';
import { type ApiOptions, type Call, METRICS, SERVER_VERSION, send } from './request.ts';
import { type KubeAddress, resourceName } from './resources.ts';

const PAGE_SIZE = 500;
const REQUESTS_AT_ONCE = 16;
const LIST_RESTARTS = 3;

export interface WriteOptions {
  /** Makes the server run authorization and admission, but store nothing. */
  dryRun?: boolean;
}

export interface DeleteOptions extends WriteOptions {
  preconditions: { uid: string; resourceVersion?: string };
  gracePeriodSeconds?: number;
  propagationPolicy?: 'Background' | 'Foreground';
}

export interface ReadOptions {
  /** Asks for only each object's `metadata`. A server that can't do that sends whole objects. */
  metadataOnly?: boolean;
}

export interface KubeListOptions extends ReadOptions {
  /**
   * Use a smaller page for large objects. If the schema reduces each object, a page is freed before the next is read.
   */
  pageSize?: number;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
  /** Lets the server answer from its cache, which may lag a little. The server then ignores `pageSize`. */
  cached?: boolean;
}

export interface PagingOptions<T> extends KubeListOptions {
  /** Called with the first page if more pages follow. Returning true ends the list after that page. */
  enough?: (firstPage: T[]) => Promise<boolean>;
}

const page = z.object({
  metadata: z.object({ continue: z.string().nullish() }).nullish(),
  items: z.array(z.unknown()).nullable(),
});

const table = z.object({
  columnDefinitions: z.array(z.object({ name: z.string() })),
  rows: z.array(z.object({ cells: z.array(z.unknown()) })).nullable(),
});

/**
 * Calls the Kubernetes REST API with plain JSON. The client library's typed models are not used, because they drop
 * unknown fields and take twice as long to parse.
 */
export class KubeApi {
  readonly connection: Connection;
  readonly clock: Clock;
  readonly #options: ApiOptions;
  // Requests queue here and not in the HTTP agent, so that the wait doesn't count towards a request's timeout.
  readonly #limit = pLimit(REQUESTS_AT_ONCE);

  constructor(connection: Connection, clock: Clock, options: ApiOptions = {}) {
    this.connection = connection;
    this.clock = clock;
    this.#options = options;
  }

  /** Returns null if the server answers 404, and throws on any other failure. */
  async get<T>(address: KubeAddress, schema: z.ZodType<T>, options: ReadOptions = {}): Promise<T | null> {
    const accept = options.metadataOnly ? acceptAs('PartialObjectMetadata') : undefined;
    try {
      return checked(schema, await this.#call({ verb: 'get', address, accept }), address);
    } catch (error) {
      if (hasCode(error, 'not-found')) return null;
      throw error;
    }
  }

  async list<T>(address: KubeAddress, schema: z.ZodType<T>, options: PagingOptions<T> = {}): Promise<T[]> {
    for (let restart = 0; ; restart++) {
      try {
        return await this.#listPages(address, schema, options);
      } catch (error) {
        if (restart === LIST_RESTARTS || !hasCode(error, 'expired')) throw error;
      }
    }
  }

  /**
   * Lists objects from the server's cache, which may lag. A cached list has no pages, so the schema reduces each item
   * as it arrives, to save memory.
   */
  async listCached<T>(
    address: KubeAddress,
    schema: z.ZodType<T>,
    { metadataOnly, labelSelector }: Pick<KubeListOptions, 'metadataOnly' | 'labelSelector'>,
  ): Promise<T[]> {
    const accept = metadataOnly ? acceptAs('PartialObjectMetadataList') : undefined;
    let items: T[] = [];
    const consume = async (body: AsyncIterable<Buffer>): Promise<void> => {
      // A retry calls this function again, so drop the items of the failed attempt.
      items = [];
      try {
        for await (const piece of listPieces(body))
          for (const item of checked(page, piece, address).items ?? [])
            items.push(checked(compiled(schema), item, address));
      } catch (error) {
        throw error instanceof SyntaxError ? notJson() : error;
      }
    };
    const query = { labelSelector, resourceVersion: '0' };
    await this.#limit(() => this.#send({ verb: 'list', address, query, accept, consume }));
    return items;
  }

  /**
   * Reads the named columns of the table that `kubectl get` prints, from the server's cache. Returns null if the table
   * lacks one of the columns.
   */
  async cachedColumns(
    address: KubeAddress,
    columns: string[],
    { labelSelector }: Pick<KubeListOptions, 'labelSelector'>,
  ): Promise<string[][] | null> {
    const query = { labelSelector, resourceVersion: '0', includeObject: 'None' };
    const { data } = table.safeParse(await this.#call({ verb: 'list', address, query, accept: acceptAs('Table') }));
    const places = columns.map((column) => data?.columnDefinitions.findIndex(({ name }) => name === column) ?? -1);
    if (!data || places.includes(-1)) return null;
    return (data.rows ?? []).map(({ cells }) => places.map((place) => String(cells[place] ?? '')));
  }

  /**
   * Whether the API group is installed. Normally any user may ask. If the question is forbidden, this returns true, and
   * the caller finds out when it uses the group.
   */
  async serves(group: string): Promise<boolean> {
    try {
      await this.#call({ verb: 'get', address: { resource: { group, version: '', plural: 'apis' } } });
      return true;
    } catch (error) {
      if (hasCode(error, 'not-found', 'forbidden')) return error.code === 'forbidden';
      throw error;
    }
  }

  /** Returns the Kubernetes version, such as v1.33.2. Any user may ask for it. */
  async kubeVersion(): Promise<string> {
    return z.object({ gitVersion: z.string() }).parse(await this.#call({ verb: 'get', address: SERVER_VERSION }))
      .gitVersion;
  }

  /** The API server's own metrics, in Prometheus's text format. */
  async metrics(): Promise<string> {
    return `${await this.#limit(() => this.#send({ verb: 'get', address: METRICS, accept: 'text/plain' }))}`;
  }

  create(address: KubeAddress, body: unknown, options: WriteOptions = {}): Promise<unknown> {
    return this.#call({ verb: 'create', address, body, query: writeQuery(options) });
  }

  replace(address: KubeAddress, body: unknown, options: WriteOptions = {}): Promise<unknown> {
    return this.#call({ verb: 'update', address, body, query: writeQuery(options) });
  }

  /**
   * Sends a JSON merge patch. If the patch has a `metadata.resourceVersion`, the server treats that as a precondition.
   */
  patch(address: KubeAddress, body: unknown, options: WriteOptions = {}): Promise<unknown> {
    return this.#call({ verb: 'patch', address, body, query: writeQuery(options) });
  }

  async delete(address: KubeAddress, { dryRun, ...options }: DeleteOptions): Promise<void> {
    // When a DELETE has a body, the server reads the options only from the body, so `dryRun` must be there too.
    const body = { apiVersion: 'v1', kind: 'DeleteOptions', ...options, ...(dryRun && { dryRun: ['All'] }) };
    await this.#call({ verb: 'delete', address, body, query: { dryRun: dryRun ? 'All' : undefined } });
  }

  async #listPages<T>(address: KubeAddress, schema: z.ZodType<T>, options: PagingOptions<T>): Promise<T[]> {
    const { metadataOnly, pageSize = PAGE_SIZE, enough, cached, ...selectors } = options;
    const accept = metadataOnly ? acceptAs('PartialObjectMetadataList') : undefined;
    const items: T[] = [];
    let next: string | undefined;
    do {
      const resourceVersion = cached && !next ? '0' : undefined;
      const query = { ...selectors, resourceVersion, limit: `${pageSize}`, continue: next };
      const answer = checked(page, await this.#call({ verb: 'list', address, query, accept }), address);
      for (const item of answer.items ?? []) items.push(checked(compiled(schema), item, address));
      if (!next && answer.metadata?.continue && (await enough?.(items))) break;
      next = answer.metadata?.continue || undefined;
    } while (next);
    return items;
  }

  #call(call: Call): Promise<unknown> {
    return this.#limit(async () => parseBody(await this.#send(call)));
  }

  #send(call: Call): Promise<Buffer> {
    return send(call, this.connection, this.clock, this.#options);
  }
}

function acceptAs(kind: string): string {
  return `application/json;as=${kind};g=meta.k8s.io;v=v1,application/json`;
}

function writeQuery({ dryRun }: WriteOptions): Record<string, string | undefined> {
  return { fieldManager: 'catalog-poller', dryRun: dryRun ? 'All' : undefined };
}

function parseBody(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw notJson();
  }
}

function notJson(): PollerError {
  const message = "The cluster's answer is not JSON. Check that the kubeconfig's server is a Kubernetes API.";
  return new PollerError('bad-response', message, { retryable: true });
}

function checked<T>(schema: z.ZodType<T>, value: unknown, address: KubeAddress): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.') || 'the body';
  throw new PollerError(
    'bad-response',
    `The cluster sent ${resourceName(address)} with an unexpected ${field}. Check that the server is a Kubernetes API.`,
  );
}
