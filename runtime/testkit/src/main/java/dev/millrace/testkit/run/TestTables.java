package dev.millrace.testkit.run;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.StandIns;
import dev.millrace.runtime.connector.FlinkOptions;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.runtime.wiring.Wiring.Trait;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.table.Changes;
import dev.millrace.testkit.table.TestTableFactory;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;

/** Declares the tables of {@link TestTableFactory} in place of a spec's connectors. */
record TestTables(Subject subject, Setup setup) implements StandIns {
  /** The options of a table's format, under the names that Flink knows. */
  private static final Pattern OF_FORMAT =
      Pattern.compile("(?:value\\.)?(format|(?:raw|[a-z-]*(?:csv|json))\\.(?!header$).+)");

  @Override
  public TableDescriptor source(String name, Schema schema, Endpoint endpoint) {
    Wiring.Part part = subject.part(name);
    Setup.Feeding feeding = setup.feeds().getOrDefault(name, Setup.Feeding.PLAIN);
    TableDescriptor.Builder table =
        table(
                schema,
                column ->
                    new Schema.UnresolvedMetadataColumn(
                        column.getName(), column.getDataType(), null, false))
            .option(
                TestTableFactory.CHANGES,
                part.is(Trait.UPSERTS)
                    ? Changes.UPSERTS
                    : part.is(Trait.CHANGES) || feeding.changes() ? Changes.ALL : Changes.INSERTS);
    if (feeding.text()) {
      FlinkOptions.ofSource(name, endpoint)
          .forEach(
              (key, value) -> {
                Matcher option = OF_FORMAT.matcher(key);
                if (option.matches()) {
                  table.option(option.group(1), value);
                }
              });
    }
    return table.build();
  }

  @Override
  public TableDescriptor sink(Sink sink) {
    return table(
            sink.schema(),
            column -> new Schema.UnresolvedPhysicalColumn(column.getName(), column.getDataType()))
        .build();
  }

  private static TableDescriptor.Builder table(
      Schema schema, Function<Schema.UnresolvedMetadataColumn, Schema.UnresolvedColumn> metadata) {
    Schema.Builder copy =
        Schema.newBuilder()
            .fromColumns(
                schema.getColumns().stream()
                    .map(
                        column ->
                            column instanceof Schema.UnresolvedMetadataColumn meta
                                ? metadata.apply(meta)
                                : column)
                    .toList());
    schema
        .getWatermarkSpecs()
        .forEach(mark -> copy.watermark(mark.getColumnName(), mark.getWatermarkExpression()));
    schema.getPrimaryKey().ifPresent(key -> copy.primaryKey(key.getColumnNames()));
    return TableDescriptor.forConnector(TestTableFactory.IDENTIFIER).schema(copy.build());
  }
}
