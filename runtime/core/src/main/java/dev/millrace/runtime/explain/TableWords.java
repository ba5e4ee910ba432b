package dev.millrace.runtime.explain;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Sink;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.operations.SourceQueryOperation;
import org.apache.flink.types.RowKind;

/** The words for sources and sinks. They never hold an option, since any may be a secret. */
record TableWords(Job job) {
  private static final Pattern LAG = Pattern.compile("(\\d+):INTERVAL [A-Z (\\d)]+$");

  void scan(Draft draft) {
    String name = draft.planned.tableName();
    Endpoint endpoint = job.sources().get(name);
    draft.say(Step.Kind.SCAN, "Read " + name + (endpoint == null ? "" : " from " + endpoint));
    draft.columns.addAll(draft.terms.list("fields"));
    ContextResolvedTable table =
        ((SourceQueryOperation) job.tables().from(draft.planned.table()).getQueryOperation())
            .getContextResolvedTable();
    List<String> stored =
        table.getResolvedSchema().getColumns().stream()
            .map(Column::getName)
            .filter(column -> !column.startsWith("$"))
            .toList();
    String fields = ", " + draft.literals.unmask(draft.terms.get("fields")) + ", ";
    List<String> read =
        stored.stream().filter(column -> fields.contains(", " + column + ", ")).toList();
    draft.details.add(
        read.size()
            + " of "
            + Words.count(stored.size(), "column")
            + (read.isEmpty() ? "" : ": " + String.join(", ", read)));
    Terms pushed = Terms.of("", Terms.inside(draft.terms.get("table")));
    String filters = String.join(" AND ", Terms.conjuncts(draft.operand(pushed.get("filter"))));
    draft.detail("filters inside the scan", Terms.bare(filters));
    draft.detail("only the partitions", pushed.get("partitions"));
    draft.detail("at most this many rows", pushed.get("limit"));
    if (!pushed.get("watermark").isEmpty()) {
      draft.details.add(watermark(draft, pushed.get("watermark")));
    }
    if (job.pipeline().isStreaming()) {
      draft.emitsUpdates = holdsChanges(table);
      draft.state = State.fixed("how far it has read");
    }
  }

  void sink(Draft draft) {
    String name = draft.planned.tableName();
    Sink sink =
        job.sinks().stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
    draft.say(Step.Kind.SINK, "Write " + name + (sink == null ? "" : " to " + sink.endpoint()));
    if (sink != null) {
      List<String> columns =
          sink.schema().getColumns().stream().map(column -> column.getName()).toList();
      draft.detail(Words.count(columns.size(), "column"), String.join(", ", columns));
      List<String> given = draft.input().columns;
      for (int index = 0; given.size() == columns.size() && index < given.size(); index++) {
        var unused = draft.input().nameResult(given.get(index), columns.get(index));
      }
      sink.schema()
          .getPrimaryKey()
          .ifPresent(key -> draft.detail("key", String.join(", ", key.getColumnNames())));
      draft.detail("partitioned by", String.join(", ", sink.partitionBy()));
    }
    if (draft.terms.isTrue("upsertMaterialize")) {
      draft.grows("the rows of each key, to put their updates in order");
    }
  }

  static void watermark(Draft draft) {
    draft.say(Step.Kind.WATERMARK, "Follow event time", "watermark");
    draft.details.add(watermark(draft, draft.terms.get("watermark")));
  }

  static void normalize(Draft draft) {
    draft.say(
        Step.Kind.DEDUPLICATE, "Complete each change with the row that it replaces", "primary-key");
    draft.detail("key", draft.listed("key"));
    draft.detail("where", draft.plain(draft.terms.get("condition")));
    draft.emitsUpdates = true;
    draft.grows("the latest row of each key");
  }

  /** Millrace adds a millisecond to the spec's delay. */
  private static String watermark(Draft draft, String expression) {
    Matcher lag = LAG.matcher(expression);
    String plain = draft.plain(expression);
    return lag.find() && plain.contains(" - ")
        ? "watermark: %s behind the latest '%s'"
            .formatted(
                Words.millis(Long.parseLong(lag.group(1)) - 1),
                Terms.bare(plain.substring(0, plain.lastIndexOf(" - "))))
        : "watermark: " + plain;
  }

  private boolean holdsChanges(ContextResolvedTable table) {
    return FactoryUtil.createDynamicTableSource(
                null,
                table.getIdentifier(),
                table.getResolvedTable(),
                Map.of(),
                job.tables().getConfig(),
                Thread.currentThread().getContextClassLoader(),
                true)
            instanceof ScanTableSource scan
        && !scan.getChangelogMode().containsOnly(RowKind.INSERT);
  }
}
