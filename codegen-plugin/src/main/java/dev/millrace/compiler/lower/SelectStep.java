package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Item;
import dev.millrace.compiler.spec.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** The {@code select} and {@code except} keys, which fix the view's columns. */
final class SelectStep {
  /**
   * One column of the result.
   *
   * @param expr absent if it has a problem
   */
  private record Output(Text name, @Nullable Expr expr) {}

  private SelectStep() {}

  /**
   * Returns, for each column that is passed on unchanged, its new name by its old one in the table.
   */
  static Map<String, String> apply(Flow flow, List<Item> select, List<Text> except) {
    flow.announce(select.stream().map(Item::name).filter(Objects::nonNull).toList());
    Location location =
        select.isEmpty() ? flow.view().name().location() : select.get(0).expression().location();
    List<Output> outputs = new ArrayList<>();
    boolean isWhole = true;
    for (Item item : select.isEmpty() ? List.of(new Item(null, new Text("*", location))) : select) {
      Optional<List<Output>> expanded = flow.problems().attempt(() -> expand(flow, item));
      expanded.ifPresent(outputs::addAll);
      if (expanded.isEmpty() && item.name() != null) {
        outputs.add(new Output(item.name(), null));
      }
      isWhole &= expanded.isPresent() || item.name() != null;
    }
    if (!isWhole) {
      throw Abandoned.quietly();
    }
    flow.problems().each(except, name -> leaveOut(flow.scope(), outputs, name));
    checkNames(outputs, select.isEmpty(), except.isEmpty() ? location : except.get(0).location());
    OverWindows windows =
        new OverWindows(flow, outputs.stream().map(Output::expr).filter(Objects::nonNull).toList());

    Scope scope = flow.scope();
    List<Field> fields = new ArrayList<>();
    List<Code> items = new ArrayList<>();
    Map<String, String> passedOn = new HashMap<>();
    boolean changes = false;
    for (Output output : outputs) {
      String name = output.name().value();
      Expr expr = output.expr();
      Field column = expr == null || expr.column() == null ? null : current(scope, expr.column());
      fields.add(
          expr == null
              ? Field.made(name, Set.of(), Trait.BROKEN)
              : column == null ? expr.as(name) : Expr.of(column, scope, location).as(name));
      Code value =
          expr == null
              ? Code.expressions("nullOf", TypeCode.of(VarCharType.STRING_TYPE))
              : windows.translate(expr);
      boolean isStale = column != null && TimeColumns.isStale(flow, column);
      value = isStale ? TimeColumns.plain(flow, requireNonNull(column)) : value;
      boolean asItIs = column != null && column.physical().equals(name) && !isStale;
      items.add(asItIs ? value : value.call("as", name));
      changes |= !asItIs;
      if (column != null) {
        passedOn.put(column.physical(), name);
      }
    }
    if (changes
        || !fields.stream()
            .map(Field::name)
            .toList()
            .equals(scope.table().getResolvedSchema().getColumnNames())) {
      flow.apply(location, "selected", table -> table.call("select", items), fields);
    } else {
      flow.show(fields);
    }
    if (!select.isEmpty() || !except.isEmpty()) {
      flow.label("the result of '" + (select.isEmpty() ? "except" : "select") + "'");
    }
    return passedOn;
  }

  static Expr expression(Flow flow, Item item, boolean allowsOver) {
    return item.name() == null
        ? flow.expressions().value(item.expression(), flow.scope())
        : flow.expressions().named(item.expression(), flow.scope(), allowsOver);
  }

  /**
   * The name that an item gives, which only a column or a field inside one can do without saying.
   */
  static Text nameOf(Item item, Expr expr) {
    if (item.name() != null) {
      return item.name();
    }
    if (expr.column() != null) {
      return new Text(expr.column().name(), item.expression().location());
    }
    if (expr.node() instanceof SqlIdentifier nested && nested.names.size() > 1) {
      return new Text(nested.names.get(nested.names.size() - 1), item.expression().location());
    }
    throw needsName(item.expression()).abandon();
  }

  private static Problem needsName(Text expression) {
    Matcher sqlStyle = Pattern.compile("(?is)(.*\\S)\\s+AS\\s+(\\w+)").matcher(expression.value());
    return ProblemKind.BAD_VALUE
        .at(expression.location(), "a computed column needs a name")
        .hint(
            "write '"
                + (sqlStyle.matches()
                    ? sqlStyle.group(2) + ": " + sqlStyle.group(1)
                    : "name: " + expression)
                + "'");
  }

  private static List<Output> expand(Flow flow, Item item) {
    Scope scope = flow.scope();
    Text text = item.expression();
    if (item.name() == null
        && text.value().matches("(?is).*\\s+AS\\s+\\w+|.*\\bOVER\\s*\\(.*")
        && scope.named(text.value()).isEmpty()) {
      throw needsName(text).abandon();
    }
    if (item.name() != null || !(text.value().equals("*") || text.value().endsWith(".*"))) {
      Expr expr = expression(flow, item, true);
      return List.of(new Output(nameOf(item, expr), expr));
    }
    String alias =
        text.value().equals("*")
            ? null
            : text.value().substring(0, text.value().length() - 2).replace("`", "");
    if (alias != null && !scope.qualifiers().contains(alias)) {
      throw ProblemKind.UNKNOWN_RELATION
          .at(text.location(), "no relation or alias '" + alias + "' here")
          .hint(Suggestions.hint(alias, scope.qualifiers()))
          .abandon();
    }
    return scope.visible().stream()
        .filter(field -> alias == null || alias.equals(field.qualifier()))
        .map(
            field ->
                new Output(
                    new Text(field.name(), text.location()),
                    Expr.of(field, scope, text.location())))
        .toList();
  }

  private static boolean leaveOut(Scope scope, List<Output> outputs, Text name) {
    Predicate<Output> isNamed = output -> output.name().value().equals(name.value());
    if (outputs.stream().filter(isNamed).count() == 1) {
      return outputs.removeIf(isNamed);
    }
    Field field = scope.column(name);
    if (!outputs.removeIf(
        output -> output.expr() != null && field.equals(output.expr().column()))) {
      throw ProblemKind.UNKNOWN_COLUMN
          .at(name.location(), "'" + name + "' is not among the selected columns")
          .abandon();
    }
    return true;
  }

  private static void checkNames(List<Output> outputs, boolean isImplicit, Location location) {
    if (outputs.isEmpty()) {
      throw ProblemKind.BAD_VALUE.at(location, "no column is left").abandon();
    }
    Set<String> names = new HashSet<>();
    for (Output output : outputs) {
      if (!names.add(output.name().value())) {
        Field column = output.expr() == null ? null : output.expr().column();
        String second = column == null ? output.name().value() : column.qualifiedName();
        throw ProblemKind.REPEATED_COLUMN
            .at(
                output.name().location(),
                "the view would have two columns named '" + output.name() + "'")
            .hint(
                isImplicit || output.name().location().text().contains("*")
                    ? "leave one out with 'except: [" + second + "]', or name each under 'select'"
                    : "give one another name, as in 'other: " + second + "'")
            .abandon();
      }
    }
  }

  /** The same column, with what has been learnt of it since. */
  private static Field current(Scope scope, Field field) {
    return scope.fields().stream()
        .filter(other -> other.physical().equals(field.physical()))
        .findFirst()
        .orElse(field);
  }
}
