package dev.millrace.compiler.read;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.format.json.JsonText;
import dev.millrace.runtime.format.value.ValueParser;
import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import dev.millrace.testkit.script.TextRow;
import dev.millrace.testkit.script.YamlText;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.TextNode;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one relation or sink in a test, and checks each value against its column. */
record RowReader(Subject subject, Target target, Columns columns, Problems problems) {
  private static final Map<String, RowKind> KINDS =
      Stream.of(RowKind.values()).collect(Collectors.toMap(RowKind::shortString, kind -> kind));

  /** A row under its kind, if that is what the item is. */
  Optional<TextRow> change(Yaml item) {
    if (!(item instanceof Yaml.Mapping mapping) || mapping.entries().size() != 1) {
      return Optional.empty();
    }
    Yaml.Entry only = mapping.entries().get(0);
    String key = only.key().value();
    if (!key.matches("[-+][A-Za-z]") || columns.names().contains(key)) {
      return Optional.empty();
    }
    RowKind kind = KINDS.get(key);
    if (kind == null) {
      throw ProblemKind.UNKNOWN_KEY
          .at(only.key().location(), "'" + key + "' is no kind of change")
          .hint("choose from +I, -U, +U and -D")
          .abandon();
    }
    return Optional.of(new TextRow(kind, row(only.value()).cells(), null, item.location().line()));
  }

  TextRow row(Yaml item) {
    if (!(item instanceof Yaml.Mapping mapping)) {
      throw ProblemKind.BAD_VALUE
          .at(item.location(), "this is not a row")
          .hint("write {column: value, …}")
          .abandon();
    }
    Map<String, @Nullable String> cells = new LinkedHashMap<>();
    problems
        .each(mapping.entries(), this::cell)
        .forEach(cell -> cells.put(cell.getKey(), cell.getValue().orElse(null)));
    return new TextRow(RowKind.INSERT, cells, null, item.location().line());
  }

  private Map.Entry<String, Optional<String>> cell(Yaml.Entry entry) {
    String column = entry.key().value();
    if (!columns.names().contains(column)) {
      throw unknown(entry);
    }
    LogicalType type = columns.type(column);
    String text;
    if (entry.value() instanceof Yaml.Scalar scalar
        && (scalar.isNull() || !type.is(LogicalTypeRoot.VARIANT))) {
      text = scalar.isNull() ? null : scalar.text().value();
    } else {
      text = json(entry.value(), type);
    }
    var unused =
        TestReader.at(
            entry.value().location(),
            ProblemKind.BAD_VALUE,
            () -> Optional.ofNullable(columns.parse(column, text)));
    return Map.entry(column, Optional.ofNullable(text));
  }

  private Abandoned unknown(Yaml.Entry entry) {
    Text name = entry.key();
    if (subject.columns(target, ZoneOffset.UTC).names().contains(name.value())) {
      return ProblemKind.BAD_TEST
          .at(name.location(), "the job computes '" + name + "', so it cannot be given")
          .hint("give the columns that it is computed from")
          .abandon();
    }
    String hint = Suggestions.hint(name.value(), columns.names());
    if (entry.isNull()
        && entry.value().location().text().isEmpty()
        && !hint.startsWith("did you")) {
      hint = "inside { }, a value with a comma needs quotes";
    } else if (name.value().equals("file")) {
      hint = "for the rows of a file, write '" + target.name() + ": FILE'";
    }
    return ProblemKind.UNKNOWN_COLUMN
        .at(name.location(), "no column '" + name + "' in " + target.name())
        .hint(hint)
        .abandon();
  }

  /** A value with parts is spelled as JSON. Its reader would pass over a misspelled field. */
  private String json(Yaml value, LogicalType type) {
    if (value instanceof Yaml.Scalar scalar) {
      String text = scalar.text().value();
      boolean isLiteral =
          type.is(LogicalTypeRoot.VARIANT) && !scalar.text().isQuoted() && YamlText.isLiteral(text);
      return scalar.isNull() ? "null" : isLiteral ? text : quoted(text);
    }
    boolean isList = value instanceof Yaml.Sequence;
    if (!type.is(LogicalTypeRoot.VARIANT)
        && (!JsonText.hasParts(type) || isList != type.is(LogicalTypeRoot.ARRAY))) {
      throw ProblemKind.BAD_VALUE
          .at(value.location(), "this is not a value of " + ValueParser.name(type))
          .hint(ValueParser.isText(type) ? "text that starts with '[' or '{' needs quotes" : "")
          .abandon();
    }
    if (value instanceof Yaml.Sequence list) {
      return problems.each(list.items(), item -> json(item, partOf(type))).stream()
          .collect(joining(",", "[", "]"));
    }
    return problems
        .each(
            ((Yaml.Mapping) value).entries(),
            entry ->
                quoted(entry.key().value()) + ":" + json(entry.value(), fieldOf(type, entry.key())))
        .stream()
        .collect(joining(",", "{", "}"));
  }

  private static LogicalType fieldOf(LogicalType type, Text key) {
    if (!LogicalTypeChecks.isCompositeType(type)) {
      return partOf(type);
    }
    List<String> names = LogicalTypeChecks.getFieldNames(type);
    if (!names.contains(key.value())) {
      throw ProblemKind.UNKNOWN_COLUMN
          .at(key.location(), "no field '" + key + "' in " + ValueParser.name(type))
          .hint(Suggestions.hint(key.value(), names))
          .abandon();
    }
    return type.getChildren().get(names.indexOf(key.value()));
  }

  /** The type of an element, of a map's value, or of a multiset's count. */
  private static LogicalType partOf(LogicalType type) {
    List<LogicalType> parts = type.getChildren();
    return type.is(LogicalTypeRoot.MULTISET)
        ? new IntType()
        : parts.isEmpty() ? type : parts.get(parts.size() - 1);
  }

  private static String quoted(String text) {
    return TextNode.valueOf(text).toString();
  }
}
