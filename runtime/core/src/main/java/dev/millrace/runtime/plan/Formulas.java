package dev.millrace.runtime.plan;

import dev.millrace.runtime.Check;
import dev.millrace.runtime.checked.BuiltIn;
import dev.millrace.runtime.upgrade.Digest;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.TableConfig;

/**
 * Turns the expressions of one step into formulas. It leaves out what cannot change a value: the
 * names of views, the wording of messages, and casts that change nothing.
 */
final class Formulas {
  /** What stands for the event time of a bad row, which never gets any further. */
  private static final String LONG_AGO = "0001-01-02";

  private static final Pattern BY_THE_CLOCK =
      Pattern.compile(".*UNIX.*|CURRENT_(DATE|TIME)|LOCALTIME.*|.*_LTZ");
  private static final Set<String> IN_ANY_ZONE =
      Set.of("CASE", "COALESCE", "CURRENT_WATERMARK", "PROCTIME", "OR_NULL");

  private final List<Formula> columns;
  private final TableConfig config;

  /** For expressions over these columns. */
  Formulas(List<Formula> columns, TableConfig config) {
    this.columns = columns;
    this.config = config;
  }

  /** What a text needs after it if the time zone has a say in its value. */
  static String inZone(TableConfig config) {
    ZoneId zone = config.getLocalTimeZone();
    return zone.normalized().equals(ZoneOffset.UTC) ? "" : " in " + zone;
  }

  Formula of(JsonNode expression) {
    return switch (expression.path("kind").asText()) {
      case "INPUT_REF" -> column(expression.path("inputIndex").asInt());
      case "PATTERN_INPUT_REF" ->
          Formula.call(
              expression.path("alpha").asText(),
              List.of(column(expression.path("inputIndex").asInt())));
      case "LITERAL" -> Formula.of(literal(expression), List.of());
      case "FIELD_ACCESS" -> field(expression.path("expr"), expression.path("name").asText());
      case "CALL" -> call(expression);
      default -> Formula.of(expression.path("kind").asText(), List.of());
    };
  }

  /** One of a step's {@code aggCalls}. */
  Formula aggregate(JsonNode call) {
    List<Formula> parts = new ArrayList<>();
    call.path("argList").forEach(index -> parts.add(column(index.asInt())));
    String arguments =
        (call.path("distinct").asBoolean() ? "DISTINCT " : "")
            + (parts.isEmpty() ? "*" : Formula.joined(parts, ", "));
    int filter = call.path("filterArg").asInt(-1);
    String only = "";
    if (filter >= 0) {
      parts.add(column(filter));
      only = " FILTER (" + column(filter).text() + ")";
    }
    Formula function = function(call);
    parts.add(function);
    return Formula.of(function.text() + "(" + arguments + ")" + only, parts);
  }

  /** How an aggregate call is stored, whatever its arguments are. */
  String storageOf(JsonNode call) {
    return function(call).text()
        + (call.path("distinct").asBoolean() ? " DISTINCT" : "")
        + (call.path("ignoreNulls").asBoolean() ? " IGNORE NULLS" : "")
        + signature(call).map(Signatures.Signature::accumulator).orElse("");
  }

  /** The parts of a condition, each of which a row must meet. */
  List<Formula> conditions(JsonNode condition) {
    if (!condition.isObject() || nameOf(condition).equals("ONLY_FOR")) {
      return List.of();
    }
    if (nameOf(condition).equals("AND")) {
      return operandsOf(condition).stream().flatMap(part -> conditions(part).stream()).toList();
    }
    Formula whole = of(condition);
    List<String> checks =
        stops(condition)
            ? checksIn(condition)
            : nameOf(condition).equals("IS NULL")
                ? of(operandsOf(condition).get(0)).checks()
                : null;
    // State has no row that fails a check, whether such a row stops the job or is set aside.
    return checks == null
        ? List.of(whole)
        : checks.stream().map(check -> whole.worded("NOT " + check)).toList();
  }

  private Formula column(int index) {
    return index < columns.size()
        ? columns.get(index)
        : Formula.of("$" + (index - columns.size()), List.of());
  }

  private Formula field(JsonNode of, String name) {
    if (of.path("kind").asText().equals("CORREL_VARIABLE")) {
      return column(
          PlanTypes.fieldsOf(of.path("type")).stream()
              .map(PlanTypes.Field::name)
              .toList()
              .indexOf(name));
    }
    Formula row = of(of);
    return row.worded(row.text() + "." + name);
  }

  private Formula call(JsonNode call) {
    String name = nameOf(call);
    List<JsonNode> operands = operandsOf(call);
    if (name.equals("REINTERPRET")
        || (name.equals("CAST") && typeOf(call).equals(typeOf(operands.get(0))))) {
      return of(operands.get(0));
    }
    if (name.equals("CASE")
        && operands.size() == 3
        && operands.get(2).path("value").asText().startsWith(LONG_AGO)) {
      return of(operands.get(1));
    }
    if (name.equals("TALLIED")) {
      List<String> checks = checksIn(call);
      return new Formula(
          Digest.capped("VERDICT" + checks),
          new TreeSet<>(),
          of(operands.get(3)).functions(),
          checks);
    }
    List<Formula> parts = new ArrayList<>(operands.stream().map(this::of).toList());
    if (BuiltIn.namesItsView(name)) {
      parts.remove(parts.size() - 1);
    } else if (name.matches("AND|OR|=|<>")) {
      parts.sort(Comparator.comparing(Formula::text));
    }
    Formula function = function(call);
    String text =
        switch (call.path("syntax").asText()) {
          case "BINARY" -> "(" + Formula.joined(parts, " " + name + " ") + ")";
          case "POSTFIX" -> "(" + Formula.joined(parts, ", ") + " " + name + ")";
          default ->
              function.text()
                  + "("
                  + Formula.joined(parts, ", ")
                  + (name.equals("CAST") ? " AS " + typeOf(call) : "")
                  + ")"
                  + (goesByZone(call, name) ? inZone(config) : "");
        };
    parts.add(function);
    return Formula.of(text, parts);
  }

  private Formula function(JsonNode call) {
    return signature(call)
        .map(
            own ->
                new Formula(
                    own.name(),
                    new TreeSet<>(),
                    new TreeMap<>(Map.of(own.name(), own.methods())),
                    null))
        .orElse(Formula.of(StringUtils.removeStart(nameOf(call), "CHECKED_"), List.of()));
  }

  private Optional<Signatures.Signature> signature(JsonNode call) {
    return call.has("systemName")
        ? Signatures.of(config, call.path("systemName").asText())
        : Optional.empty();
  }

  /** The spec's checks among the branches of a verdict. The others do not depend on the spec. */
  private List<String> checksIn(JsonNode verdict) {
    List<JsonNode> operands = operandsOf(verdict);
    List<String> checks = new ArrayList<>();
    for (int index = 0; index < operands.size(); index++) {
      List<String> inner = checksIn(operands.get(index));
      checks.addAll(inner);
      if (inner.isEmpty()
          && nameOf(verdict).equals("CASE")
          && index % 2 == 1
          && operands.get(index).toString().contains(Check.FAILED)) {
        checks.add(of(operands.get(index - 1)).text());
      }
    }
    return checks;
  }

  /** The optimizer may have moved the call that stops a job into the branches of its verdict. */
  private static boolean stops(JsonNode condition) {
    List<JsonNode> operands = operandsOf(condition);
    return nameOf(condition).equals("CHECKED_ROW")
        || (nameOf(condition).equals("CASE")
            && stops(operands.get(1))
            && stops(operands.get(operands.size() - 1)));
  }

  private static boolean goesByZone(JsonNode call, String name) {
    return BY_THE_CLOCK.matcher(name).matches()
        || (!IN_ANY_ZONE.contains(name)
            && Stream.concat(Stream.of(call), operandsOf(call).stream())
                .map(Formulas::typeOf)
                .anyMatch(PlanTypes::isInstant));
  }

  private static String literal(JsonNode literal) {
    JsonNode value = literal.has("sarg") ? literal.path("sarg") : literal.path("value");
    if (value.isContainerNode()) {
      return value.toString().replace("\"", "");
    }
    return value.isTextual() && typeOf(literal).matches("(VAR)?CHAR.*|STRING")
        ? "'" + value.asText().replace("'", "''") + "'"
        : value.asText("NULL");
  }

  private static String nameOf(JsonNode call) {
    return Stream.of("internalName", "systemName", "sqlKind", "catalogName", "class")
        .filter(call::has)
        .map(
            key -> call.path(key).asText().replaceAll("^\\$|\\$\\d+$", "").toUpperCase(Locale.ROOT))
        .findFirst()
        .orElse("");
  }

  private static String typeOf(JsonNode expression) {
    return PlanTypes.nullable(PlanTypes.nameOf(expression.path("type")));
  }

  private static List<JsonNode> operandsOf(JsonNode call) {
    return StreamSupport.stream(call.path("operands").spliterator(), false).toList();
  }
}
