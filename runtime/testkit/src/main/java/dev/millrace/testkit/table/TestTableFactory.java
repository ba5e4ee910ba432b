package dev.millrace.testkit.table;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;

/** Makes the sources, lookup tables and sinks of tests. */
public final class TestTableFactory implements DynamicTableSourceFactory, DynamicTableSinkFactory {
  public static final String IDENTIFIER = "millrace-test";

  public static final ConfigOption<Changes> CHANGES =
      ConfigOptions.key("changes").enumType(Changes.class).defaultValue(Changes.INSERTS);

  @Override
  public DynamicTableSource createDynamicTableSource(Context table) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, table);
    return new GivenTable(
        table,
        helper.getOptions().get(CHANGES),
        helper
            .discoverOptionalDecodingFormat(DeserializationFormatFactory.class, FactoryUtil.FORMAT)
            .orElse(null));
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context table) {
    return new CollectingTable(
        table.getObjectIdentifier().getObjectName(),
        (RowType) table.getPhysicalRowDataType().getLogicalType(),
        table.getPrimaryKeyIndexes().length > 0);
  }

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
    return Set.of(CHANGES, FactoryUtil.FORMAT);
  }
}
