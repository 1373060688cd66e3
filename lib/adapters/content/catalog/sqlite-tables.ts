import type { Database } from 'node-sqlite3-wasm';
import { PollerError } from '../../../base/errors.ts';
import { CATALOG_LIMITS } from './limits.ts';

export type TableRow<Column extends string> = Record<Column, string>;

export class Tables {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /**
   * Lists a table's columns. Views and generated columns are left out, because they could run any query for any length
   * of time.
   */
  columns(table: string): string[] {
    const query = `SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.name = ? AND t.type = 'table' AND t.rootpage > 0`;
    return this.#database.all(query, [table]).map((row) => `${row.name}`);
  }

  /**
   * Yields a table's rows, with each value as text. A column that this version of the schema lacks is an empty string.
   */
  *rows<Column extends string>(table: string, ...wanted: Column[]): Generator<TableRow<Column>> {
    const present = this.columns(table);
    if (present.length === 0) throw new Error(`it has no table ${table}`);
    const fields = wanted.map(
      (name) => `${present.includes(name) ? `coalesce(CAST(${name} AS TEXT), '')` : "''"} AS ${name}`,
    );
    const statement = this.#database.prepare(`SELECT ${fields.join(', ')} FROM ${table}`);
    try {
      let count = 0;
      for (const row of statement.iterate()) {
        if (++count > CATALOG_LIMITS.databaseRows) {
          throw new PollerError(
            'limit-exceeded',
            `The table ${table} has over ${CATALOG_LIMITS.databaseRows} rows. Split the catalog.`,
          );
        }
        yield row as TableRow<Column>;
      }
    } finally {
      statement.finalize();
    }
  }

  optionalRows<Column extends string>(table: string, ...wanted: Column[]): Iterable<TableRow<Column>> {
    return this.columns(table).length > 0 ? this.rows(table, ...wanted) : [];
  }
}
