package dev.millrace.runtime.format;

import java.util.function.Function;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** One of Millrace's formats, as a sink finds it. */
public record RowEncodingFormat<T>(Function<RowType, T> encoder) implements EncodingFormat<T> {
  @Override
  public T createRuntimeEncoder(DynamicTableSink.Context context, DataType physical) {
    return encoder.apply((RowType) physical.getLogicalType());
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }
}
