package dev.millrace.compiler.sql;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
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

  /** The conditions that can take a whole query. */
  private static final Set<SqlKind> OVER_QUERIES =
      EnumSet.of(SqlKind.IN, SqlKind.NOT_IN, SqlKind.SOME, SqlKind.ALL, SqlKind.EXISTS);

  private final SqlNode parsed;
  private final Set<String> userFunctions;
  private final Function<SqlNode, Validated> validation;
  private final Map<Place, RelDataType> byPlace = new HashMap<>();
  private final IdentityHashMap<SqlNode, Optional<RelDataType>> derived = new IdentityHashMap<>();
  private final Map<Place, SqlCall> setOperations = new HashMap<>();
  private @Nullable Validated validated;

  private Types(
      SqlNode parsed, Set<String> userFunctions, Function<SqlNode, Validated> validation) {
    this.parsed = parsed;
    this.userFunctions = userFunctions;
    this.validation = validation;
  }

  /** Validates at once, so that a mistake in the query is thrown here. */
  static Types validate(
      SqlNode parsed, Set<String> userFunctions, Function<SqlNode, Validated> validation) {
    Types types = new Types(parsed, userFunctions, validation);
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

  /** Whether a name is that of a registered function, which hides any of Flink's own. */
  public boolean isUserFunction(String name) {
    return userFunctions.contains(name.toLowerCase(Locale.ROOT));
  }

  /** The columns of each operand of a {@code UNION}, {@code INTERSECT} or {@code EXCEPT}. */
  public List<RowType> branches(SqlNode query) {
    SqlValidator validator = validated().validator();
    return requireNonNull(setOperations.get(Place.of(query))).getOperandList().stream()
        .map(branch -> FlinkTypeFactory.toLogicalRowType(validator.getValidatedNodeType(branch)))
        .toList();
  }

  /** The columns of a query, or of a table in {@code FROM}. Two may have the same name. */
  public Optional<List<RowType.RowField>> columns(SqlNode relation) {
    return rowOf(relation)
        .filter(RelDataType::isStruct)
        .map(
            row ->
                row.getFieldList().stream()
                    .map(
                        field ->
                            new RowType.RowField(
                                field.getName(), FlinkTypeFactory.toLogicalType(field.getType())))
                    .toList());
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
        userFunctions,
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
    if (node.isA(SqlKind.SET_QUERY)) {
      setOperations.put(Place.of(node), (SqlCall) node);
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
      return rowOf(node)
          .map(row -> row.getFieldCount() == 1 ? row.getFieldList().get(0).getType() : row);
    }
    if (node.isA(OVER_QUERIES)) {
      RelDataTypeFactory factory = validator.getTypeFactory();
      return Optional.of(
          factory.createTypeWithNullability(factory.createSqlType(SqlTypeName.BOOLEAN), true));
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
  private Optional<RelDataType> rowOf(SqlNode query) {
    return query instanceof SqlOrderBy ordered
        ? rowOf(ordered.query)
        : Optional.ofNullable(byPlace.get(Place.of(query)));
  }

  /** A copy in which a name of the same type stands for each operand, so that it needs no scope. */
  private SqlNode withTypedOperands(SqlNode node) {
    return switch (node.getKind()) {
      case OVER, FILTER, IGNORE_NULLS, RESPECT_NULLS ->
          withTypedOperands(((SqlCall) node).operand(0));
      // Their second operand is the name of a field or of a parameter.
      case DOT, ARGUMENT_ASSIGNMENT ->
          Trees.rebuild(
              node, operand -> operand == ((SqlCall) node).operand(0) ? standIn(operand) : operand);
      default -> Trees.rebuild(node, this::standIn);
    };
  }

  private SqlNode standIn(SqlNode operand) {
    if (operand instanceof SqlNodeList || operand.getKind() == SqlKind.ARGUMENT_ASSIGNMENT) {
      return withTypedOperands(operand);
    }
    if (operand instanceof SqlIdentifier column && column.isStar()) {
      // As in COUNT(*).
      return SqlLiteral.createBoolean(true, SqlParserPos.ZERO);
    }
    if (!(operand instanceof SqlCall || operand instanceof SqlIdentifier)) {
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
