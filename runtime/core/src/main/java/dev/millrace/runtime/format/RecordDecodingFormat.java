package dev.millrace.runtime.format;

import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** One of Millrace's formats, as a connector of messages finds it. */
public record RecordDecodingFormat(RecordFormat format)
    implements ProjectableDecodingFormat<DeserializationSchema<RowData>> {

  @Override
  public DeserializationSchema<RowData> createRuntimeDecoder(
      DynamicTableSource.Context context, DataType physical, int[][] projections) {
    Projection projection = Projection.of(projections);
    return new MessageDeserializer(
        format,
        new RowShape((RowType) physical.getLogicalType(), projection.toTopLevelIndexes(), 0),
        context.createTypeInformation(projection.project(physical)));
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }
}
