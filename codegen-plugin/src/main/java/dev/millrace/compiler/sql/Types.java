package dev.millrace.compiler.sql;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The types that Flink's validator gives to the parts of a query. A part of the text is found by
 * its place. Any other call, such as one that a rewriting built, is typed from its operands.
 */
public final class Types {
  /** A query as the validator left it. */
  record Validated(SqlValidator validator, SqlNode query) {}

  /** Stands for an earlier expression, as a select item's alias does under {@code ORDER BY}. */
  public static final class Alias extends SqlIdentifier {
    private final SqlNode expression;

    public Alias(String name, SqlNode expression) {
      super(name, SqlParserPos.ZERO);
      this.expression = expression;
    }
  }

  /** The validator puts calls of its own in the place of another, so the operator counts too. */
  private record Place(SqlParserPos position, String operator) {
    static Place of(SqlNode node) {
      if (node instanceof SqlIdentifier name) {
        // The validator puts the table's name in front.
        return new Place(name.getComponentParserPosition(name.names.size() - 1), "");
      }
      return new Place(
          node.getParserPosition(),
          node instanceof SqlCall call
              ? call.getOperator().getName().toUpperCase(Locale.ROOT)
              : "");
    }
  }

  private final SqlNode parsed;
  private final Function<SqlNode, Validated> validation;
  private final Map<Place, RelDataType> byPlace = new HashMap<>();
  private final IdentityHashMap<SqlNode, Optional<RelDataType>> derived = new IdentityHashMap<>();
  private @Nullable Validated validated;

  private Types(SqlNode parsed, Function<SqlNode, Validated> validation) {
    this.parsed = parsed;
    this.validation = validation;
  }

  /** Validates at once, so that a mistake in the query is thrown here. */
  static Types validate(SqlNode parsed, Function<SqlNode, Validated> validation) {
    Types types = new Types(parsed, validation);
    types.validated();
    return types;
  }

  /**
   * The type of an expression from a parse of the same text, or of one built on such parts. Empty
   * for what is no value, and for a call that does not take its operands.
   */
  public Optional<LogicalType> of(SqlNode node) {
    return find(node)
        .filter(type -> type.getSqlTypeName() != SqlTypeName.UNKNOWN)
        .map(FlinkTypeFactory::toLogicalType);
  }

  /** The columns of the query's result. */
  public RowType row() {
    return FlinkTypeFactory.toLogicalRowType(
        validated().validator().getValidatedNodeType(validated().query()));
  }

  /**
   * The types once a part that yields columns is replaced, which changes those of whatever reads
   * the columns. The query is validated again when a type is first asked for.
   */
  public Types replacing(SqlNode part, SqlNode replacement) {
    Place place = Place.of(part);
    return new Types(
        Trees.copy(
            parsed, node -> Optional.of(replacement).filter(any -> Place.of(node).equals(place))),
        validation);
  }

  private Validated validated() {
    if (validated == null) {
      // Validation rewrites the tree that it is given.
      validated = validation.apply(Trees.copy(parsed, node -> Optional.empty()));
      note(validated.query(), validated.validator(), validated.validator().getEmptyScope());
    }
    return validated;
  }

  private void note(SqlNode node, SqlValidator validator, SqlValidatorScope outer) {
    if (Place.of(node).position().getLineNum() > 0 && !(node instanceof SqlNodeList)) {
      // The validator checks copies of some clauses, and leaves the names in the tree untyped.
      attempt(
              () ->
                  node instanceof SqlIdentifier name && !name.isStar()
                      ? validator.deriveType(outer, name)
                      : validator.getValidatedNodeTypeIfKnown(node))
          .ifPresent(type -> byPlace.putIfAbsent(Place.of(node), type));
    }
    for (SqlNode child : Trees.children(node)) {
      if (child != null) {
        note(child, validator, scopeOf(child, node, validator).orElse(outer));
      }
    }
  }

  private static Optional<SqlValidatorScope> scopeOf(
      SqlNode child, SqlNode parent, SqlValidator validator) {
    if (parent instanceof SqlSelect select) {
      return Optional.of(
          child == select.getOrderList()
              ? validator.getOrderScope(select)
              : validator.getWhereScope(select));
    }
    if (parent instanceof SqlJoin) {
      return Optional.of(validator.getJoinScope(parent));
    }
    return parent instanceof SqlMatchRecognize match
        ? Optional.of(validator.getMatchRecognizeScope(match))
        : Optional.empty();
  }

  private Optional<RelDataType> find(SqlNode node) {
    SqlValidator validator = validated().validator();
    if (node instanceof Alias alias) {
      return find(alias.expression);
    }
    if (node instanceof SqlLiteral literal) {
      return Optional.of(
          validator.resolveLiteral(literal).createSqlType(validator.getTypeFactory()));
    }
    if (node.getKind() == SqlKind.AS) {
      return find(((SqlCall) node).operand(0));
    }
    if (node.isA(SqlKind.QUERY)) {
      return valueOfQuery(node);
    }
    RelDataType known = byPlace.get(Place.of(node));
    if (known != null) {
      return Optional.of(known);
    }
    Optional<RelDataType> type = derived.get(node);
    if (type == null) {
      type =
          attempt(() -> validator.deriveType(validator.getEmptyScope(), withTypedOperands(node)));
      derived.put(node, type);
    }
    return type;
  }

  /** The validator merges {@code ORDER BY} into the query under it. */
  private Optional<RelDataType> valueOfQuery(SqlNode query) {
    if (query instanceof SqlOrderBy ordered) {
      return valueOfQuery(ordered.query);
    }
    return Optional.ofNullable(byPlace.get(Place.of(query)))
        .map(row -> row.getFieldCount() == 1 ? row.getFieldList().get(0).getType() : row);
  }

  /** A copy in which a name of the same type stands for each operand, so that it needs no scope. */
  private SqlNode withTypedOperands(SqlNode node) {
    if (node.getKind() == SqlKind.OVER || node.getKind() == SqlKind.FILTER) {
      return withTypedOperands(((SqlCall) node).operand(0));
    }
    return Trees.rebuild(node, this::standIn);
  }

  private SqlNode standIn(SqlNode operand) {
    if (operand instanceof SqlNodeList) {
      return Trees.rebuild(operand, this::standIn);
    }
    if (operand instanceof SqlLiteral
        || !(operand instanceof SqlCall || operand instanceof SqlIdentifier)) {
      return operand;
    }
    SqlNode name = new SqlIdentifier("operand", SqlParserPos.ZERO);
    find(operand).ifPresent(type -> validated().validator().setValidatedNodeType(name, type));
    return name;
  }

  private static Optional<RelDataType> attempt(Supplier<@Nullable RelDataType> derivation) {
    try {
      return Optional.ofNullable(derivation.get());
    } catch (CalciteException | ValidationException | UnsupportedOperationException e) {
      return Optional.empty();
    }
  }
}
