package dev.millrace.runtime.files;

import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.PARTITION_DEFAULT_NAME;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SINK_PARALLELISM;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SINK_PARTITION_COMMIT_POLICY_KIND;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SINK_PARTITION_COMMIT_SUCCESS_FILE_NAME;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SINK_ROLLING_POLICY_FILE_SIZE;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/** A file sink as the planner sees it. */
final class FileTableSink implements DynamicTableSink, SupportsPartitioning {
  private final Destination destination;
  private final DataType row;
  private final ReadableConfig options;
  private final EncodingFormat<BulkWriter.Factory<RowData>> format;
  private final Partitioning partitioning;
  private boolean grouped;

  FileTableSink(
      Destination destination,
      DataType row,
      ReadableConfig options,
      EncodingFormat<BulkWriter.Factory<RowData>> format) {
    this.destination = destination;
    this.row = row;
    this.options = options;
    this.format = format;
    this.partitioning =
        new Partitioning(
            destination, (RowType) row.getLogicalType(), options.get(PARTITION_DEFAULT_NAME));
  }

  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    ChangelogMode accepted = format.getChangelogMode();
    if (options.get(SINK_PARALLELISM) != null
        && !requested.containsOnly(RowKind.INSERT)
        && !accepted.containsOnly(RowKind.INSERT)) {
      throw new ValidationException(
          "'sink.parallelism' would put an update and its retraction out of order. Remove it.");
    }
    return accepted;
  }

  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    boolean batch = context.isBounded();
    MemorySize limit =
        options
            .getOptional(SINK_ROLLING_POLICY_FILE_SIZE)
            .orElse(batch ? MemorySize.MAX_VALUE : SINK_ROLLING_POLICY_FILE_SIZE.defaultValue());
    PartFormat parts =
        new PartFormat(
            format.createRuntimeEncoder(context, partitioning.fileType(row)),
            partitioning,
            ending(options.get(FactoryUtil.FORMAT)),
            limit.getBytes());
    return (DataStreamSinkProvider)
        (provider, rows) -> {
          DataStreamSink<RowData> sink = batch ? batch(rows, parts) : streaming(rows, parts);
          provider.generateUid("files").ifPresent(sink::uid);
          Optional<Integer> parallelism = options.getOptional(SINK_PARALLELISM);
          sink.getTransformation()
              .setParallelism(parallelism.orElse(rows.getParallelism()), parallelism.isPresent());
          return sink.name(destination.sink());
        };
  }

  /** Takes the last word, so that {@code debezium-json} is JSON. */
  private static String ending(String format) {
    return format.equals("raw") ? ".txt" : "." + format.substring(format.lastIndexOf('-') + 1);
  }

  // Only an output format gets a call when the whole job has succeeded.
  @SuppressWarnings("deprecation")
  private DataStreamSink<RowData> batch(DataStream<RowData> rows, PartFormat parts) {
    String successFile =
        options.getOptional(SINK_PARTITION_COMMIT_POLICY_KIND).isPresent()
            ? options.get(SINK_PARTITION_COMMIT_SUCCESS_FILE_NAME)
            : null;
    return rows.writeUsingOutputFormat(new BatchOutput(destination, parts, grouped, successFile));
  }

  private DataStreamSink<RowData> streaming(DataStream<RowData> rows, PartFormat parts) {
    boolean endless =
        rows.getTransformation().getTransitivePredecessors().stream()
            .anyMatch(
                step ->
                    step instanceof WithBoundedness source
                        && source.getBoundedness() != Boundedness.BOUNDED);
    if (endless && !rows.getExecutionEnvironment().getCheckpointConfig().isCheckpointingEnabled()) {
      throw new ValidationException(
          "Sink '%s' commits its files at each checkpoint, so without checkpoints no row would ever appear. Remove 'checkpoint: none'."
              .formatted(destination.sink()));
    }
    return rows.sinkTo(new StreamingOutput(destination, parts, RunId.startingAt(Instant.now())));
  }

  @Override
  public boolean requiresPartitionGrouping(boolean supported) {
    grouped = supported;
    return supported;
  }

  /** The planner also puts a fixed partition's values into each row, where they are read. */
  @Override
  public void applyStaticPartition(Map<String, String> partition) {}

  @Override
  public DynamicTableSink copy() {
    FileTableSink copy = new FileTableSink(destination, row, options, format);
    copy.grouped = grouped;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "filesystem";
  }
}
