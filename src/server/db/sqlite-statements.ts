import type Sqlite from 'better-sqlite3';
import type { SqliteDatabase, SqliteStatement } from 'kysely';

const STATEMENTS_KEPT = 300;

/** As a write's only parameter, runs it once for each of these lists of values. */
export class EachOf {
  readonly lists: readonly unknown[][];

  constructor(lists: readonly unknown[][]) {
    this.lists = lists;
  }
}

/** Compiling costs more than most queries do, and a dropped statement's memory is freed only late. */
export function reusingStatements(connection: Sqlite.Database): SqliteDatabase {
  const kept = new Map<string, SqliteStatement>();
  return {
    close: () => connection.close(),
    get inTransaction() {
      return connection.inTransaction;
    },
    prepare(text) {
      // Some pragmas act when they are compiled.
      if (text.startsWith('pragma')) return connection.prepare(text);
      const statement = kept.get(text) ?? repeatable(connection.prepare(text));
      kept.delete(text);
      kept.set(text, statement);
      if (kept.size > STATEMENTS_KEPT) kept.delete(kept.keys().next().value ?? '');
      return statement;
    },
  };
}

function repeatable(statement: Sqlite.Statement): SqliteStatement {
  return {
    reader: statement.reader,
    all: (parameters) => statement.all(parameters),
    iterate: (parameters) => statement.iterate(parameters),
    run(parameters) {
      const [first] = parameters;
      if (!(first instanceof EachOf)) return statement.run(parameters);
      let changes = 0;
      for (const values of first.lists) changes += statement.run(...values).changes;
      return { changes, lastInsertRowid: 0 };
    },
  };
}
