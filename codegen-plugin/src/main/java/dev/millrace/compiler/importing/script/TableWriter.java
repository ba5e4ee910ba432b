package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.SqlNames;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.WatermarkSpec;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;

/** Writes tables as entries of {@code sources} and {@code sinks}. */
final class TableWriter {
  private final Session session;
  private final Params params;
  private final Comments comments;

  /** Those whose connector is missing, which one that takes any table stands in for. */
  private final Set<Table> standIns;

  TableWriter(Session session, Params params, Comments comments, Set<Table> standIns) {
    this.session = session;
    this.params = params;
    this.comments = comments;
    this.standIns = standIns;
  }

  Node source(Table table) {
    Node.Mapping source = described(Node.mapping(), table.description());
    if (standIns.contains(table)) {
      source.put("connector", "datagen").put("options", Node.mapping().put("number-of-rows", "1"));
    } else {
      endpoint(source, table, false);
    }
    source.put("columns", columns(table, table.schema().getColumns()));
    source.put("primary-key", Node.flowList().addAll(table.primaryKey()));
    table
        .schema()
        .getWatermarkSpecs()
        .forEach(watermark -> source.put("watermark", watermark(table, watermark)));
    return source;
  }

  /**
   * Writes a sink.
   *
   * @param needsColumns false if they are those of its view anyway, and nothing depends on them
   */
  Node sink(Draft.Sink sink, boolean needsColumns, boolean trustsKey) {
    Table table = sink.insert().table();
    if (table == null) {
      return Node.flowMapping().put("from", sink.from()).put("connector", "print");
    }
    Node.Mapping entry =
        described(needsColumns ? Node.mapping() : Node.flowMapping(), table.description());
    entry.put("from", sink.from());
    boolean isStandIn = standIns.contains(table);
    if (isStandIn) {
      entry.put("connector", "blackhole");
    } else {
      endpoint(entry, table, true);
    }
    if (needsColumns) {
      entry.put("columns", columns(table, table.persisted()));
    }
    entry.put("primary-key", Node.flowList().addAll(table.primaryKey()));
    if (trustsKey) {
      entry.put("trust-key", "true");
    }
    entry.put("partition-by", Node.flowList().addAll(table.partitionKeys()));
    boolean isFiles = table.connector().equals("filesystem");
    if (sink.insert().overwrites() && (!isFiles || !session.settings().isBatch())) {
      throw ProblemKind.CANNOT_IMPORT
          .at(sink.insert().place(), "only files can be overwritten, and only in batch mode")
          .hint(isFiles ? "put SET 'execution.runtime-mode' = 'batch'; first" : "")
          .abandon();
    }
    return isFiles && !isStandIn
        ? entry.put("if-exists", sink.insert().overwrites() ? "replace" : "append")
        : entry;
  }

  static Node.Mapping described(Node.Mapping entry, String description) {
    return description.isEmpty() ? entry : entry.put("description", description);
  }

  private void endpoint(Node.Mapping entry, Table table, boolean isSink) {
    if (table.connector().isEmpty()) {
      throw ProblemKind.MISSING_OPTION
          .at(table.place(), "'" + table.name() + "' has no 'connector'")
          .abandon();
    }
    new Endpoint(table, isSink).write(entry, params, comments);
  }

  private Node columns(Table table, List<Column> columns) {
    Node.Mapping written = Node.mapping();
    for (Column column : columns) {
      String name = column.getName();
      LogicalType declared =
          LogicalTypeUtils.removeTimeAttributes(column.getDataType().getLogicalType());
      String type = TypeText.of(table.primaryKey().contains(name) ? declared.copy(true) : declared);
      String description = column.getComment().orElse("");
      Node.Mapping keys = Node.flowMapping();
      boolean isPlain =
          column.isPhysical()
              || (standIns.contains(table) && column instanceof Column.MetadataColumn);
      if (column instanceof Column.ComputedColumn computed) {
        keys.put("expression", session.catalog().expressionOf(computed));
      } else {
        keys.put("type", type);
      }
      if (!isPlain && column instanceof Column.MetadataColumn metadata) {
        keys.put("metadata", metadata.getMetadataKey().orElse("true"));
      }
      written.put(
          name, isPlain && description.isEmpty() ? Node.text(type) : described(keys, description));
      comments.attach(written, table.declaration().columns().get(name));
    }
    return written;
  }

  private Node watermark(Table table, WatermarkSpec watermark) {
    String column = watermark.getRowtimeAttribute();
    Node.Mapping written = Node.flowMapping().put("on", column);
    Duration delay =
        delay(
                session
                    .sql()
                    .parseExpression(watermark.getWatermarkExpression().asSerializableString()),
                column)
            .orElseThrow(
                () ->
                    ProblemKind.CANNOT_IMPORT
                        .at(
                            session.script().find("WATERMARK", table.place()).orElse(table.place()),
                            "a spec's watermark is its column less a fixed delay")
                        .hint(
                            "write it as %s - INTERVAL '5' SECOND"
                                .formatted(SqlNames.quote(column)))
                        .abandon());
    if (!delay.isZero()) {
      written.put("delay", Durations.text(delay));
    }
    // Flink waits for a silent partition for ever, so rows that follow a pause are not late.
    boolean canFallSilent =
        !table.connector().equals("datagen")
            && (!table.connector().equals("filesystem")
                || table.options().containsKey("source.monitor-interval"));
    Optional.ofNullable(table.options().get(Endpoint.IDLE))
        .map(idle -> Settings.duration(idle, table.placeOf(Endpoint.IDLE)))
        .or(session.settings()::idleTimeout)
        .or(() -> Optional.of("0s").filter(never -> canFallSilent))
        .ifPresent(idle -> written.put("idle", idle));
    return written;
  }

  private static Optional<Duration> delay(SqlNode watermark, String column) {
    if (watermark instanceof SqlIdentifier name) {
      return Optional.of(Duration.ZERO).filter(zero -> name.toString().equals(column));
    }
    List<SqlNode> operands = Nodes.children(watermark);
    return watermark.getKind() == SqlKind.MINUS
        ? delay(operands.get(0), column)
            .flatMap(first -> Durations.of(operands.get(1)).map(first::plus))
            .filter(sum -> !sum.isNegative())
        : Optional.empty();
  }
}
