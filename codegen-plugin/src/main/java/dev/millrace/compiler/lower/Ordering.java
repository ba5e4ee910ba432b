package dev.millrace.compiler.lower;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlLiteral;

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

  private String sql() {
    return expr.sql()
        + (descending ? " DESC" : "")
        + (!nullsHighest ? "" : descending ? " NULLS FIRST" : " NULLS LAST");
  }

  /** Whether the Table API, for which NULL is highest, needs a key more to give this order. */
  boolean needsNullKey() {
    return expr.type().isNullable() && !nullsHighest;
  }

  List<Code> keys(Flow flow) {
    Code value = flow.decisive(expr);
    return (needsNullKey() ? Stream.of(value.call("isNotNull"), value) : Stream.of(value))
        .map(key -> descending ? key.call("desc") : key)
        .toList();
  }
}
