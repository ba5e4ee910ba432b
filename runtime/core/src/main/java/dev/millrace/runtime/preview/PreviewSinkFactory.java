package dev.millrace.runtime.preview;

import dev.millrace.runtime.print.RowText;
import java.time.ZoneId;
import java.util.Set;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;

/** Makes the sink that hands rows to a {@link Preview} in the same process. */
public final class PreviewSinkFactory implements DynamicTableSinkFactory {
  static final String IDENTIFIER = "millrace-preview";
  static final ConfigOption<String> PREVIEW =
      ConfigOptions.key("preview").stringType().noDefaultValue();

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(PREVIEW);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public DynamicTableSink createDynamicTableSink(DynamicTableFactory.Context context) {
    return new PreviewTable(
        FactoryUtil.createTableFactoryHelper(this, context).getOptions().get(PREVIEW),
        context.getPhysicalRowDataType(),
        RowText.zoneOf(context.getConfiguration()));
  }

  private record PreviewTable(String id, DataType type, ZoneId zone) implements DynamicTableSink {
    /** An update needs its old row, to be taken out of the table. */
    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
      return requested.containsOnly(RowKind.INSERT) ? requested : ChangelogMode.all();
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
      return SinkV2Provider.of(
          new PreviewSink(id, new RowText(context.createDataStructureConverter(type), zone)));
    }

    @Override
    public DynamicTableSink copy() {
      return new PreviewTable(id, type, zone);
    }

    @Override
    public String asSummaryString() {
      return "preview";
    }
  }

  private record PreviewSink(String id, RowText text) implements Sink<RowData> {
    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext context) {
      text.converter()
          .open(RuntimeConverter.Context.create(context.getUserCodeClassLoader().asClassLoader()));
      Preview preview = Preview.withId(id);
      return new SinkWriter<>() {
        @Override
        public void write(RowData row, SinkWriter.Context unused) {
          if (!preview.hasEnough()) {
            preview.take(row.getRowKind(), text.cells(row));
          }
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public void close() {}
      };
    }
  }
}
