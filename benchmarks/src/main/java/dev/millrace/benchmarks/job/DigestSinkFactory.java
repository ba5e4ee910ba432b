package dev.millrace.benchmarks.job;

import dev.millrace.runtime.KeepsNoRows;
import java.util.Set;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;

/** The connector {@code digest}, which takes the place of printing millions of rows. */
@KeepsNoRows
public final class DigestSinkFactory implements DynamicTableSinkFactory {
  public static final String IDENTIFIER = "digest";

  /** A column for whose every value only the last row counts, as in an upsert sink. */
  public static final ConfigOption<String> LAST_BY =
      ConfigOptions.key("last-by").stringType().noDefaultValue();

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(LAST_BY);
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context context) {
    FactoryUtil.TableFactoryHelper options = FactoryUtil.createTableFactoryHelper(this, context);
    options.validate();
    RowType type = (RowType) context.getPhysicalRowDataType().getLogicalType();
    return new DigestSink(
        type, options.getOptions().getOptional(LAST_BY).map(type::getFieldIndex).orElse(-1));
  }

  private record DigestSink(RowType type, int key) implements DynamicTableSink, Sink<RowData> {
    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
      return requested;
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
      return SinkV2Provider.of(this);
    }

    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext context) {
      return new DigestWriter(type, key);
    }

    @Override
    public DynamicTableSink copy() {
      return this;
    }

    @Override
    public String asSummaryString() {
      return IDENTIFIER;
    }
  }
}
