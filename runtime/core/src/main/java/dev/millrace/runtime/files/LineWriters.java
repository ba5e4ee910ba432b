package dev.millrace.runtime.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.connector.file.table.SerializationSchemaAdapter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;

/** Writes a format that is made for messages, a message a line. */
record LineWriters(Encoder<RowData> encoder) implements BulkWriter.Factory<RowData> {
  static EncodingFormat<BulkWriter.Factory<RowData>> of(
      EncodingFormat<SerializationSchema<RowData>> messages) {
    return new EncodingFormat<>() {
      @Override
      public BulkWriter.Factory<RowData> createRuntimeEncoder(
          DynamicTableSink.Context context, DataType row) {
        return new LineWriters(
            new SerializationSchemaAdapter(messages.createRuntimeEncoder(context, row)));
      }

      @Override
      public ChangelogMode getChangelogMode() {
        return messages.getChangelogMode();
      }
    };
  }

  @Override
  public BulkWriter<RowData> create(FSDataOutputStream file) {
    OutputStream out = new BufferedOutputStream(file, 1 << 16);
    return new BulkWriter<>() {
      @Override
      public void addElement(RowData row) throws IOException {
        encoder.encode(row, out);
      }

      @Override
      public void flush() throws IOException {
        out.flush();
      }

      @Override
      public void finish() throws IOException {
        out.flush();
      }
    };
  }
}
