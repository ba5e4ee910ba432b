package dev.millrace.runtime.format.file;

import java.util.List;
import java.util.Map;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.table.FileSystemTableSource;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsStatisticReport;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Flink's own table of files, for the formats that are not Millrace's, with its path checked. */
record PathCheckedTable(FileSystemTableSource flink, FileSet files, @Nullable AvroUnits avro)
    implements ScanTableSource,
        SupportsProjectionPushDown,
        SupportsFilterPushDown,
        SupportsReadingMetadata,
        SupportsLimitPushDown,
        SupportsStatisticReport {

  @Override
  @SuppressWarnings("unchecked") // The provider's source is one of rows.
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    ScanRuntimeProvider provider = flink.getScanRuntimeProvider(context);
    return provider instanceof SourceProvider source
            && (Object) source.createSource() instanceof FileSource<?> rows
        ? SourceProvider.of(new PathCheckedSource((FileSource<RowData>) rows, files, avro))
        : provider;
  }

  @Override
  public TableStats reportStatistics() {
    // Planning must not reach a server.
    return files.isLocal() ? flink.reportStatistics() : TableStats.UNKNOWN;
  }

  @Override
  public boolean supportsNestedProjection() {
    return flink.supportsNestedProjection();
  }

  @Override
  public void applyProjection(int[][] fields, DataType produced) {
    flink.applyProjection(fields, produced);
  }

  @Override
  public SupportsFilterPushDown.Result applyFilters(List<ResolvedExpression> filters) {
    return flink.applyFilters(filters);
  }

  @Override
  public Map<String, DataType> listReadableMetadata() {
    return flink.listReadableMetadata();
  }

  @Override
  public void applyReadableMetadata(List<String> keys, DataType produced) {
    flink.applyReadableMetadata(keys, produced);
  }

  @Override
  public void applyLimit(long rows) {
    flink.applyLimit(rows);
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return flink.getChangelogMode();
  }

  @Override
  public DynamicTableSource copy() {
    return new PathCheckedTable(flink.copy(), files, avro);
  }

  @Override
  public String asSummaryString() {
    return flink.asSummaryString();
  }
}
