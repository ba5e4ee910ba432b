package dev.millrace.testkit.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsSourceWatermark;
import org.apache.flink.table.connector.source.abilities.SupportsStatisticReport;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** The rows that a test gives, as the planner sees them. They can be scanned and looked up. */
final class GivenTable
    implements ScanTableSource,
        LookupTableSource,
        SupportsReadingMetadata,
        SupportsWatermarkPushDown,
        SupportsSourceWatermark,
        SupportsStatisticReport {
  /** Without a count the planner assumes 100 million rows, and sizes its hash tables for them. */
  private static final long ASSUMED_ROWS = 100;

  private final DynamicTableFactory.Context table;
  private final Changes changes;
  private final @Nullable DecodingFormat<DeserializationSchema<RowData>> format;
  private List<String> metadata = List.of();
  private WatermarkStrategy<RowData> watermarks = WatermarkStrategy.noWatermarks();

  GivenTable(
      DynamicTableFactory.Context table,
      Changes changes,
      @Nullable DecodingFormat<DeserializationSchema<RowData>> format) {
    this.table = table;
    this.changes = changes;
    this.format = format;
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    boolean isBounded =
        table.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH;
    return SourceProvider.of(new GivenSource(rows(context), watermarks, isBounded));
  }

  @Override
  public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
    int[] by = Stream.of(context.getKeys()).mapToInt(path -> path[0]).toArray();
    return LookupFunctionProvider.of(
        new GivenLookup(rows(context), table.getPrimaryKeyIndexes(), by));
  }

  private GivenRows rows(DynamicTableSource.Context context) {
    DataType physical = table.getPhysicalRowDataType();
    List<RowType.RowField> fields =
        new ArrayList<>(((RowType) physical.getLogicalType()).getFields());
    metadata.forEach(
        key ->
            fields.add(
                new RowType.RowField(
                    key, requireNonNull(listReadableMetadata().get(key)).getLogicalType())));
    return new GivenRows(
        table.getObjectIdentifier().getObjectName(),
        new RowType(fields),
        format == null ? null : format.createRuntimeDecoder(context, physical));
  }

  /** Each metadata column reads the key of its own name. */
  @Override
  public Map<String, DataType> listReadableMetadata() {
    Map<String, DataType> types = new LinkedHashMap<>();
    table.getCatalogTable().getResolvedSchema().getColumns().stream()
        .filter(Column.MetadataColumn.class::isInstance)
        .forEach(column -> types.put(column.getName(), column.getDataType()));
    return types;
  }

  @Override
  public void applyReadableMetadata(List<String> keys, DataType produced) {
    metadata = keys;
  }

  @Override
  public boolean supportsMetadataProjection() {
    return false;
  }

  @Override
  public void applyWatermark(WatermarkStrategy<RowData> strategy) {
    watermarks = strategy;
  }

  @Override
  public void applySourceWatermark() {}

  @Override
  public TableStats reportStatistics() {
    return new TableStats(ASSUMED_ROWS);
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return changes.mode();
  }

  @Override
  public DynamicTableSource copy() {
    GivenTable copy = new GivenTable(table, changes, format);
    copy.metadata = metadata;
    copy.watermarks = watermarks;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "Given";
  }
}
