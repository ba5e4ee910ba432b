package dev.millrace.compiler.lower;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.runtime.checked.Precedence;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * One item of an {@code order-by}. As in Flink SQL, NULL is lowest unless the item says otherwise.
 */
record Ordering(Expr expr, boolean descending, boolean nullsHighest) {
  private static final Pattern SUFFIX =
      Pattern.compile("(?is)(.*?)(?:\\s+(ASC|DESC))?(?:\\s+NULLS\\s+(FIRST|LAST))?\\s*");

  static List<Ordering> of(Flow flow, List<Text> items) {
    return flow.problems().each(items, item -> of(flow, item));
  }

  private static Ordering of(Flow flow, Text item) {
    Matcher parts = SUFFIX.matcher(item.value());
    if (!parts.matches()) {
      throw new IllegalStateException("the pattern matches any text");
    }
    Expr expr = key(flow, item.slice(0, parts.end(1)), "order");
    boolean descending = "DESC".equalsIgnoreCase(parts.group(2));
    return new Ordering(
        expr,
        descending,
        parts.group(3) != null && parts.group(3).equalsIgnoreCase("FIRST") == descending);
  }

  /** An expression that rows are ordered or told apart by. */
  static Expr key(Flow flow, Text text, String verb) {
    Expr expr = flow.expressions().value(text, flow.scope());
    if (expr.node() instanceof SqlLiteral) {
      throw ProblemKind.BAD_EXPRESSION
          .at(text.location(), "cannot " + verb + " by a constant")
          .hint("name a column; a number is not a column's position here")
          .abandon();
    }
    flow.reads(expr.origins());
    return expr;
  }

  static String sql(List<Ordering> orderings) {
    return orderings.stream().map(Ordering::sql).collect(joining(", "));
  }

  /** The same order for a stream's best row so far. See {@link Precedence}. */
  static String forFirstRow(List<Ordering> orderings) {
    if (orderings.size() == 1
        && orderings.get(0).descending()
        && !orderings.get(0).nullsHighest()) {
      return sql(orderings);
    }
    for (Ordering ordering : orderings) {
      if (!ordering.expr().type().getChildren().isEmpty()
          || ordering.expr().type().isAnyOf(LogicalTypeRoot.RAW, LogicalTypeRoot.VARIANT)) {
        throw ProblemKind.TYPE_MISMATCH
            .at(
                ordering.expr().location(),
                "cannot order by " + ordering.expr().type().asSummaryString())
            .hint("order by its parts")
            .abandon();
      }
    }
    return precedence(
        orderings.stream().map(key -> direction(key.descending(), key.nullsHighest())).toList(),
        orderings.stream().map(key -> key.expr().sql()).toList());
  }

  /** As {@link #forFirstRow(List)}, for the keys of an {@code ORDER BY} in a query. */
  static String forFirstRow(SqlNodeList keys) {
    List<String> directions = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (SqlNode key : keys) {
      SqlNode directed =
          key.isA(Set.of(SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))
              ? Nodes.children(key).get(0)
              : key;
      boolean descending = directed.getKind() == SqlKind.DESCENDING;
      directions.add(
          direction(
              descending,
              key.getKind() == (descending ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST)));
      values.add(Expr.sql(descending ? Nodes.children(directed).get(0) : directed));
    }
    return precedence(directions, values);
  }

  private static String direction(boolean descending, boolean nullsHighest) {
    return (descending ? "DESC" : "ASC") + (nullsHighest ? " NULLS HIGH" : "");
  }

  private static String precedence(List<String> directions, List<String> values) {
    return "PRECEDENCE('"
        + String.join(", ", directions)
        + "', "
        + String.join(", ", values)
        + ") DESC";
  }

  /**
   * Flink 2.2.1 takes two sorts that differ only in NULLS FIRST or LAST for one, so a key says it.
   */
  private String sql() {
    String direction = descending ? " DESC" : "";
    String nulls =
        nullsHighest && expr.type().isNullable()
            ? (expr.column() != null ? expr.sql() : "(" + expr.sql() + ")")
                + " IS NULL"
                + direction
                + ", "
            : "";
    return nulls + expr.sql() + direction;
  }

  /** Whether the Table API, which has no NULLS FIRST, needs a key more to give this order. */
  boolean needsNullKey() {
    return expr.type().isNullable();
  }

  List<Code> keys(Flow flow) {
    Code value = flow.decisive(expr);
    return (needsNullKey()
            ? Stream.of(value.call(nullsHighest ? "isNull" : "isNotNull"), value)
            : Stream.of(value))
        .map(key -> descending ? key.call("desc") : key)
        .toList();
  }
}
