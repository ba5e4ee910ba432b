package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.problem.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a grouping's result.
 *
 * @param expr absent for a count of rows, which also stands in for an expression with a problem
 * @param physical for a key, its name in the table that SQL groups
 */
record Grouped(Field field, @Nullable Expr expr, String physical) {
  /** Makes each computed key a column of the table. */
  static void addKeyColumns(Flow flow, List<Grouped> keys, Location location) {
    List<Code> computed = computedKeys(flow, keys);
    if (!computed.isEmpty()) {
      flow.apply(location, "keyed", table -> table.call("addOrReplaceColumns", computed));
      keys.replaceAll(
          key ->
              key.isComputed()
                  ? new Grouped(
                      key.field(),
                      Expr.of(
                          Field.made(key.physical(), key.field().origins()),
                          flow.scope(),
                          location),
                      key.physical())
                  : key);
    }
  }

  static List<Code> computedKeys(Flow flow, List<Grouped> keys) {
    return keys.stream()
        .filter(Grouped::isComputed)
        .map(key -> flow.decisive(requireNonNull(key.expr())).call("as", key.physical()))
        .toList();
  }

  boolean isComputed() {
    return requireNonNull(expr).column() == null;
  }
}
