package dev.millrace.compiler.checked;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.sql.Trees;
import dev.millrace.compiler.sql.Types;
import dev.millrace.runtime.checked.BuiltIn;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Rewrites parsed SQL so that nothing in it overflows, truncates or guesses unseen. */
public final class CheckedArithmetic {
  /** What yields columns. Once it changes, whatever reads the columns must be typed anew. */
  private static final Set<SqlKind> RELATIONS =
      EnumSet.of(
          SqlKind.SELECT,
          SqlKind.ORDER_BY,
          SqlKind.UNION,
          SqlKind.INTERSECT,
          SqlKind.EXCEPT,
          SqlKind.VALUES,
          SqlKind.UNNEST,
          SqlKind.COLLECTION_TABLE,
          SqlKind.MATCH_RECOGNIZE);

  private final Context context;
  private final Operators operators;
  private final Aggregates aggregates;
  private final Casts casts;
  private final CommonTypes commonTypes;
  private final Dates dates;
  private final Consumers consumers;

  private CheckedArithmetic(Types types, String view) {
    context = new Context(types, view);
    casts = new Casts(context);
    operators = new Operators(context);
    aggregates = new Aggregates(context, casts);
    commonTypes = new CommonTypes(context, casts);
    dates = new Dates(context, casts);
    consumers = new Consumers(context, casts);
  }

  /**
   * The rewritten tree, or the same one if it needs no change. An expression is rewritten from its
   * operands up and alike wherever it stands, so one in {@code GROUP BY} still matches its twin.
   *
   * @param node a query, or an expression inside one, as the parser gave it
   * @param types from validating the text that the node was parsed from
   * @param view the name that a failure at run time gives
   */
  public static SqlNode rewrite(SqlNode node, Types types, String view) {
    return new CheckedArithmetic(types, view).visit(node);
  }

  private SqlNode visit(SqlNode node) {
    SqlNode result = visitChildren(node);
    if (node.isA(RELATIONS)) {
      if (result != node) {
        context.replace(node, result);
      }
      return result;
    }
    if (!(node instanceof SqlCall original)) {
      return result;
    }
    SqlNode checked = check(original, commonTypes.align(Guards.filtered((SqlCall) result)));
    return checked instanceof SqlCall call ? Guards.lazily(call, context.name(call)) : checked;
  }

  private SqlNode visitChildren(SqlNode node) {
    return switch (node.getKind()) {
      case SELECT -> visitSelect((SqlSelect) node);
      case ORDER_BY -> visitOrdered((SqlOrderBy) node);
      case UNION, INTERSECT, EXCEPT ->
          commonTypes.alignBranches(Trees.mapChildren(node, this::visit));
      case JOIN -> visitJoin((SqlJoin) node);
      // An aggregate is checked together with its FILTER and OVER.
      case OVER, FILTER -> visitFirstThenRest((SqlCall) node, 0, this::visitChildren);
      default -> Trees.mapChildren(node, this::visit);
    };
  }

  private SqlNode check(SqlCall original, SqlCall call) {
    if (call.getOperandList().stream().anyMatch(Nodes::isNull)) {
      // Flink types a bare NULL from its place in the call, and the result is NULL anyway.
      return consumers.narrow(original, call);
    }
    if (call.getKind() == SqlKind.IS_NOT_DISTINCT_FROM
        && call.getOperandList().stream().allMatch(context::isWhole)
        && context.type(call.operand(0)).getTypeRoot()
            != context.type(call.operand(1)).getTypeRoot()) {
      // Flink does so for '=' alone, and cannot join on keys of two types.
      return Nodes.mapValues(call, context::widened);
    }
    return aggregates
        .check(call)
        .or(() -> operators.check(call))
        .or(() -> casts.check(call))
        .or(() -> dates.check(call))
        .orElseGet(() -> orNull(call, consumers.narrow(original, call)));
  }

  /** An element that is not there is NULL, even if no element is. */
  private SqlNode orNull(SqlCall call, SqlNode checked) {
    boolean looksUp = Set.of("ITEM", "ELEMENT").contains(context.name(call));
    return looksUp
            && context
                .typeIfAny(call.operand(0))
                .filter(type -> type.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.MAP))
                .filter(type -> !type.getChildren().get(type.getChildren().size() - 1).isNullable())
                .isPresent()
        ? Nodes.call(BuiltIn.OR_NULL, checked)
        : checked;
  }

  private SqlNode visitSelect(SqlSelect select) {
    return visitFirstThenRest(select, SqlSelect.FROM_OPERAND, this::visit);
  }

  private SqlNode visitFirstThenRest(SqlCall call, int first, UnaryOperator<SqlNode> visitFirst) {
    SqlNode before = call.getOperandList().get(first);
    SqlNode after = before == null ? null : visitFirst.apply(before);
    return Trees.mapChildren(call, child -> child == before ? requireNonNull(after) : visit(child));
  }

  /**
   * A select list and its {@code ORDER BY} can share expressions, so they are not valid until both
   * are rewritten. Until then an alias has the type of its item.
   */
  private SqlNode visitOrdered(SqlOrderBy ordered) {
    SqlNode query = visitUnderOrder(ordered.query);
    SqlNode before = body(ordered.query);
    Map<String, SqlNode> changed = new HashMap<>();
    if (before instanceof SqlSelect old && body(query) instanceof SqlSelect select) {
      for (SqlNode item : select.getSelectList()) {
        if (item.getKind() == SqlKind.AS && !old.getSelectList().contains(item)) {
          SqlCall named = (SqlCall) item;
          changed.put(named.<SqlIdentifier>operand(1).getSimple(), named.operand(0));
        }
      }
    }
    return Trees.mapChildren(
        ordered, child -> child == ordered.query ? query : visit(withAliases(child, changed)));
  }

  private SqlNode visitUnderOrder(SqlNode query) {
    if (query instanceof SqlWith with) {
      return Trees.mapChildren(
          with, child -> child == with.body ? visitUnderOrder(child) : visit(child));
    }
    return query instanceof SqlSelect select ? visitSelect(select) : visit(query);
  }

  private static SqlNode body(SqlNode query) {
    return query instanceof SqlWith with ? with.body : query;
  }

  private static SqlNode withAliases(SqlNode node, Map<String, SqlNode> items) {
    if (node instanceof SqlIdentifier name && name.isSimple()) {
      SqlNode item = items.get(name.getSimple());
      return item == null ? name : new Types.Alias(name.getSimple(), item);
    }
    return node.isA(SqlKind.QUERY)
        ? node
        : Trees.mapChildren(node, child -> withAliases(child, items));
  }

  private SqlNode visitJoin(SqlJoin join) {
    boolean isTemporal = SqlUtil.stripAs(join.getRight()).getKind() == SqlKind.SNAPSHOT;
    return Trees.mapChildren(
        join,
        child -> isTemporal && child == join.getCondition() ? visitKeys(child) : visit(child));
  }

  /** A lookup needs the key column as it is, and Flink would cast it to a widened other side. */
  private SqlNode visitKeys(SqlNode condition) {
    return switch (condition.getKind()) {
      case AND -> Trees.mapChildren(condition, this::visitKeys);
      case EQUALS -> Trees.mapChildren(condition, side -> consumers.withTypeOf(side, visit(side)));
      default -> visit(condition);
    };
  }
}
