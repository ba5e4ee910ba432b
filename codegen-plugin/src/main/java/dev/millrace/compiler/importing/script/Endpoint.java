package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * A table's connector, format and options, with those added that keep its data as Flink has it.
 * Millrace's defaults are for new pipelines, and this one has files and topics already.
 */
final class Endpoint {
  static final String IDLE = "scan.watermark.idle-timeout";

  private static final List<String> PREFIXES = List.of("", "key.", "value.");

  private final Table table;
  private final boolean isSink;
  private final Map<String, String> options = new LinkedHashMap<>();
  private final List<Problem> differences = new ArrayList<>();

  Endpoint(Table table, boolean isSink) {
    this.table = table;
    this.isSink = isSink;
    table.declaration().options().keySet().stream()
        .filter(table.options()::containsKey)
        .forEach(key -> options.put(key, ""));
    options.putAll(new TreeMap<>(table.options()));
    options.remove("connector");
    options.remove(IDLE);
    PREFIXES.forEach(this::format);
    connector();
  }

  List<Problem> differences() {
    return differences;
  }

  void write(Node.Mapping entry, Params params, Comments comments) {
    comments.attach(
        entry.put("connector", table.connector()), table.declaration().options().get("connector"));
    Map<String, String> left = new LinkedHashMap<>(options);
    Optional.ofNullable(left.remove("format"))
        .ifPresent(
            format ->
                comments.attach(
                    entry.put("format", format), table.declaration().options().get("format")));
    Node.Mapping written = Node.flowMapping();
    left.forEach(
        (key, value) ->
            comments.attach(
                written.put(key, params.text(value, table.placeOf(key))),
                table.declaration().options().get(key)));
    entry.put("options", written);
  }

  private void format(String prefix) {
    String key = prefix + "format";
    String format = options.getOrDefault(key, "");
    String own = prefix + format + ".";
    if (format.equals("parquet") && hasType(type -> type.is(LogicalTypeFamily.TIMESTAMP))) {
      options.putIfAbsent(own + "utc-timezone", "false");
    } else if (format.matches("csv|json")
        && Boolean.parseBoolean(options.get(own + "ignore-parse-errors"))) {
      options.put(key, "flink-" + format);
      differences.add(
          ProblemKind.IMPORT_CHOICE
              .at(
                  table.placeOf(own + "ignore-parse-errors"),
                  "the format stays Flink's own, which passes over bad rows unseen")
              .hint(
                  "to see them, use '" + format + "' without this option, and 'on-error: reject'"));
    } else if (format.matches("csv|json")) {
      ownFormat(key, format, own);
    }
  }

  private void ownFormat(String key, String format, String own) {
    boolean isCsv = format.equals("csv");
    if (isCsv && table.connector().equals("filesystem")) {
      options.put(own + "header", "false");
    }
    if (isCsv && isSink && hasType(type -> type.is(LogicalTypeFamily.CHARACTER_STRING))) {
      options.put(own + "escape-formulas", "false");
    }
    String hint = "'flink-" + format + "' is Flink's own format";
    if (!isSink) {
      String also = isCsv ? "and an empty cell is NULL" : "as does a misspelled key";
      differs(key, "a value that its column cannot hold whole stops the job, " + also, hint);
    } else if (hasType(type -> type.is(LogicalTypeRoot.DECIMAL))) {
      differs(key, "a decimal such as 100.00 is written so, where Flink writes 1E+2", hint);
    }
  }

  private void connector() {
    String connector = table.connector();
    if (connector.matches("(upsert-)?kafka")
        && !isSink
        && !options.containsKey("properties.isolation.level")) {
      differs(
          "connector",
          "messages of open or aborted transactions are not read",
          "'properties.isolation.level: read_uncommitted' reads them, as Flink does");
    } else if (connector.matches("(upsert-)?kafka") && isSink) {
      // Exactly once would hold messages back until each checkpoint.
      options.putIfAbsent("sink.delivery-guarantee", "at-least-once");
    } else if (connector.equals("jdbc") && isSink && table.primaryKey().isEmpty()) {
      differs(
          "connector",
          "rows that are unique by some columns are upserted by those, where Flink inserts them",
          "the database then needs a unique index on these columns");
    }
  }

  private boolean hasType(Predicate<LogicalType> test) {
    return LogicalTypeChecks.hasNested(
        table.schema().toPhysicalRowDataType().getLogicalType(), test);
  }

  private void differs(String option, String message, String hint) {
    differences.add(ProblemKind.IMPORT_DIFFERS.at(table.placeOf(option), message).hint(hint));
  }
}
