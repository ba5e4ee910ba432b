package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Item;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.spec.WindowSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/** The {@code group-by} key, after the bounds of the window if the view has one. */
final class GroupStep {
  private final Flow flow;
  private final ViewSpec.Grouping grouping;
  private final Location location;
  private final List<Grouped> keys = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private boolean isWindowed;

  private GroupStep(Flow flow, ViewSpec.Grouping grouping) {
    this.flow = flow;
    this.grouping = grouping;
    this.location = grouping.location();
  }

  /**
   * Adds the grouping.
   *
   * @param keepsWindowTime whether a later key names {@code window_time}
   */
  static void apply(
      Flow flow, ViewSpec.Grouping grouping, @Nullable WindowSpec window, boolean keepsWindowTime) {
    new GroupStep(flow, grouping).lower(window, keepsWindowTime);
  }

  private void lower(@Nullable WindowSpec window, boolean keepsWindowTime) {
    isWindowed = window != null;
    boolean perWindow = isWindowed;
    if (window == null) {
      addKeys(grouping.keys());
      perWindow =
          Lateness.beforeStepPerWindow(
              flow, keys.stream().map(Grouped::field).toList(), location, "grouping");
    } else {
      // The bounds are keys anyway, so naming them changes nothing.
      List<Item> own =
          grouping.keys().stream()
              .filter(
                  item ->
                      item.name() != null
                          || !item.expression().value().matches("window_(start|end|time)"))
              .toList();
      if (window.type() == WindowSpec.Type.SESSION) {
        addKeys(own);
        Grouped.addKeyColumns(flow, keys, location);
        WindowStep.apply(
            flow,
            window,
            keys.stream().map(key -> requireNonNull(requireNonNull(key.expr()).column())).toList(),
            true);
      } else {
        WindowStep.apply(flow, window, List.of(), true);
        addKeys(own);
      }
      keys.addAll(0, WindowStep.BOUNDS.stream().map(this::windowKey).toList());
      if (keepsWindowTime) {
        keys.add(windowKey(WindowStep.TIME));
      }
    }
    if (!perWindow) {
      flow.updates(location, keys.isEmpty() ? "aggregate" : "group-by");
      if (!keys.isEmpty()) {
        flow.grows(location, "group-by");
      }
    }
    new Aggregation(flow, grouping, keys, this::claim).apply(perWindow);
  }

  private Grouped windowKey(String name) {
    Field field = flow.scope().named(name).orElseThrow();
    if (!names.add(name)) {
      throw ProblemKind.REPEATED_COLUMN
          .at(location, "the window already gives a column '" + name + "'")
          .abandon();
    }
    return new Grouped(field, Expr.of(field, flow.scope(), location), name);
  }

  private void addKeys(List<Item> items) {
    List<String> taken = flow.scope().table().getResolvedSchema().getColumnNames();
    keys.addAll(
        flow.problems()
            .each(
                items,
                item -> {
                  Expr expr = SelectStep.expression(flow, item, false);
                  if (expr.node() instanceof SqlNumericLiteral) {
                    throw ProblemKind.BAD_EXPRESSION
                        .at(expr.location(), "cannot group by a number")
                        .hint("name a column; a number is not a column's position here")
                        .abandon();
                  }
                  String name = claim(SelectStep.nameOf(item, expr));
                  flow.reads(expr.origins());
                  String physical =
                      expr.column() != null
                          ? expr.column().physical()
                          : taken.contains(name) && isStillRead(name) ? "$" + name : name;
                  return new Grouped(expr.as(name), expr, physical);
                }));
  }

  /** Whether a key of this name cannot simply take the place of the column. */
  private boolean isStillRead(String column) {
    return isWindowed
        || grouping.aggregates().stream()
            .anyMatch(aggregate -> aggregate.value().value().contains(column))
        || grouping.keys().stream()
            .anyMatch(key -> key.expression().value().replace("`", "").endsWith(column));
  }

  private String claim(Text name) {
    if (!names.add(name.value())) {
      throw ProblemKind.REPEATED_COLUMN
          .at(name.location(), "there is already a column '" + name + "'")
          .abandon();
    }
    return name.value();
  }
}
