package dev.millrace.testkit.table;

import java.util.Queue;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/** A sink that keeps what reaches it. With a key, it asks for no old rows, as a database does. */
record CollectingTable(String name, RowType type, boolean isKeyed) implements DynamicTableSink {
  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    return isKeyed && !requested.containsOnly(RowKind.INSERT)
        ? ChangelogMode.upsert(false)
        : requested;
  }

  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    return SinkV2Provider.of(new Collecting(name, new RowDataSerializer(type)));
  }

  @Override
  public DynamicTableSink copy() {
    return this;
  }

  @Override
  public String asSummaryString() {
    return "Collected";
  }

  private record Collecting(String name, RowDataSerializer serializer) implements Sink<RowData> {
    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext task) {
      Queue<RowData> received = Exchange.of(task.metricGroup()).received(name);
      return new SinkWriter<>() {
        @Override
        public void write(RowData row, SinkWriter.Context element) {
          received.add(serializer.copy(row));
        }

        @Override
        public void flush(boolean isLast) {}

        @Override
        public void close() {}
      };
    }
  }
}
