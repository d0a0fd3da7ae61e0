import {
  AliasNode,
  AndNode,
  BinaryOperationNode,
  ColumnNode,
  IdentifierNode,
  OnNode,
  OperationNodeTransformer,
  OperatorNode,
  ParensNode,
  PrimitiveValueListNode,
  ReferenceNode,
  TableNode,
  ValueListNode,
  ValueNode,
  ValuesNode,
  WhereNode,
  type DeleteQueryNode,
  type InsertQueryNode,
  type JoinNode,
  type KyselyPlugin,
  type OperationNode,
  type SelectQueryNode,
  type UpdateQueryNode,
} from 'kysely';

const COMPANY_COLUMN = ColumnNode.create('company_id');

/** Limits every table of every query to one company, so that no query can forget to. */
export function companyScope(companyId: string): KyselyPlugin {
  const transformer = new CompanyTransformer(companyId);
  return {
    transformQuery: ({ node, queryId }) => transformer.transformNode(node, queryId),
    transformResult: async ({ result }) => result,
  };
}

class CompanyTransformer extends OperationNodeTransformer {
  readonly #companyId: string;

  constructor(companyId: string) {
    super();
    this.#companyId = companyId;
  }

  protected override transformSelectQuery(node: SelectQueryNode): SelectQueryNode {
    return this.#limited(super.transformSelectQuery(node), node.from?.froms ?? []);
  }

  protected override transformUpdateQuery(node: UpdateQueryNode): UpdateQueryNode {
    const tables = [...(node.table ? [node.table] : []), ...(node.from?.froms ?? [])];
    return this.#limited(super.transformUpdateQuery(node), tables);
  }

  protected override transformDeleteQuery(node: DeleteQueryNode): DeleteQueryNode {
    return this.#limited(super.transformDeleteQuery(node), node.from.froms);
  }

  protected override transformInsertQuery(node: InsertQueryNode): InsertQueryNode {
    const insert = super.transformInsertQuery(node);
    if (!insert.values || !ValuesNode.is(insert.values) || !insert.into) {
      throw new Error("Only plain rows can be inserted into a company's tables.");
    }
    // A row that was read and is written back still names a company; only the scope's counts.
    const given = insert.columns?.findIndex(({ column }) => column.name === 'company_id');
    const others = <Item>(items: readonly Item[]): Item[] => items.filter((_, at) => at !== given);
    const rows = insert.values.values.map((row) =>
      PrimitiveValueListNode.is(row)
        ? PrimitiveValueListNode.create([...others(row.values), this.#companyId])
        : ValueListNode.create([...others(row.values), ValueNode.create(this.#companyId)]),
    );
    const { onConflict } = insert;
    const mayUpdate =
      onConflict?.updates && this.#condition(onConflict.updateWhere?.where, [insert.into]);
    return {
      ...insert,
      columns: [...others(insert.columns ?? []), COMPANY_COLUMN],
      values: ValuesNode.create(rows),
      onConflict: mayUpdate
        ? { ...onConflict, updateWhere: WhereNode.create(mayUpdate) }
        : onConflict,
    };
  }

  #limited<Query extends { where?: WhereNode; joins?: readonly JoinNode[] }>(
    query: Query,
    tables: readonly OperationNode[],
  ): Query {
    const isByIds = query.where !== undefined && listsIds(query.where.where);
    const where = this.#condition(query.where?.where, tables, isByIds);
    const joins = query.joins?.map((join) => {
      const on = this.#condition(join.on?.on, [join.table], isByIds);
      return { ...join, on: on && OnNode.create(on) };
    });
    return { ...query, joins, where: where && WhereNode.create(where) };
  }

  #condition(
    existing: OperationNode | undefined,
    tables: readonly OperationNode[],
    isByIds = false,
  ): OperationNode | undefined {
    let condition: OperationNode | undefined = existing && ParensNode.create(existing);
    for (const table of tables.flatMap(nameInQuery)) {
      const company = ReferenceNode.create(COMPANY_COLUMN, table);
      const isOwn = BinaryOperationNode.create(
        isByIds ? unindexed(company) : company,
        OperatorNode.create('='),
        ValueNode.create(this.#companyId),
      );
      condition = condition ? AndNode.create(condition, isOwn) : isOwn;
    }
    return condition;
  }
}

/** Whether a condition includes `id in (…)`, or the like for an asset. */
function listsIds(node: OperationNode): boolean {
  if (AndNode.is(node)) return listsIds(node.left) || listsIds(node.right);
  if (!BinaryOperationNode.is(node) || !PrimitiveValueListNode.is(node.rightOperand)) return false;
  const { leftOperand: left, operator } = node;
  const isIn = OperatorNode.is(operator) && operator.operator === 'in';
  return (
    isIn &&
    ReferenceNode.is(left) &&
    ColumnNode.is(left.column) &&
    ['id', 'asset_id'].includes(left.column.column.name)
  );
}

/** SQLite takes a company for a few rows, and would read all of them rather than look up the ids. */
function unindexed(column: ReferenceNode): OperationNode {
  const nothing = ValueNode.createImmediate('');
  return ParensNode.create(BinaryOperationNode.create(column, OperatorNode.create('||'), nothing));
}

/** A subquery has no name here: it is limited inside. */
function nameInQuery(source: OperationNode): TableNode[] {
  if (TableNode.is(source)) return [source];
  if (AliasNode.is(source) && TableNode.is(source.node) && IdentifierNode.is(source.alias)) {
    return [TableNode.create(source.alias.name)];
  }
  return [];
}
