package dev.millrace.runtime.format.file;

import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RowShape;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.FileSystemConnectorOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsStatisticReport;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Files as the planner sees them. It takes no filters, since scans with different filters are not
 * shared.
 */
final class FileTableSource
    implements ScanTableSource,
        SupportsProjectionPushDown,
        SupportsReadingMetadata,
        SupportsLimitPushDown,
        SupportsStatisticReport {
  private final FileSet files;
  private final RecordFormat format;
  private final RowType physical;
  private final ReadableConfig options;
  private final long splitSize;
  private int[] projection;
  private List<FileMetadata> metadata = List.of();
  private long limit = Long.MAX_VALUE;

  FileTableSource(
      FileSet files,
      RecordFormat format,
      RowType physical,
      ReadableConfig options,
      long splitSize) {
    this.splitSize = splitSize;
    this.files = files;
    this.format = format;
    this.physical = physical;
    this.options = options;
    this.projection = IntStream.range(0, physical.getFieldCount()).toArray();
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    return SourceProvider.of(
        new FileRowSource(
            input(),
            splitSize,
            options.get(FileSystemConnectorOptions.SOURCE_MONITOR_INTERVAL),
            limit));
  }

  FileInput input() {
    return new FileInput(
        files, format, new RowShape(physical, projection, metadata.size()), metadata);
  }

  @Override
  public TableStats reportStatistics() {
    boolean wanted =
        options.get(FileSystemConnectorOptions.SOURCE_MONITOR_INTERVAL) == null
            && options.get(FileSystemConnectorOptions.SOURCE_REPORT_STATISTICS)
                == FileSystemConnectorOptions.FileStatisticsType.ALL;
    return wanted ? RowEstimate.of(input(), limit) : TableStats.UNKNOWN;
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] fields, DataType produced) {
    projection = Projection.of(fields).toTopLevelIndexes();
  }

  @Override
  public Map<String, DataType> listReadableMetadata() {
    return FileMetadata.types();
  }

  @Override
  public void applyReadableMetadata(List<String> keys, DataType produced) {
    metadata = keys.stream().map(FileMetadata::named).toList();
  }

  @Override
  public void applyLimit(long rows) {
    limit = rows;
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }

  @Override
  public DynamicTableSource copy() {
    FileTableSource copy = new FileTableSource(files, format, physical, options, splitSize);
    copy.projection = projection;
    copy.metadata = metadata;
    copy.limit = limit;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "Filesystem";
  }
}
