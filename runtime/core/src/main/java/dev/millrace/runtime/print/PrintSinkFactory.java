package dev.millrace.runtime.print;

import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.print.table.PrintConnectorOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Makes the print sink. It takes the options of Flink's own. */
public final class PrintSinkFactory implements DynamicTableSinkFactory {
  /** Flink's own print sink has the name that specs use. */
  public static final String IDENTIFIER = "millrace-print";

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
    return Set.of(
        PrintConnectorOptions.PRINT_IDENTIFIER,
        PrintConnectorOptions.STANDARD_ERROR,
        FactoryUtil.SINK_PARALLELISM);
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context context) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
    helper.validate();
    ReadableConfig options = helper.getOptions();
    return new PrintTable(
        context.getPhysicalRowDataType(),
        options
            .getOptional(PrintConnectorOptions.PRINT_IDENTIFIER)
            .orElse(context.getObjectIdentifier().getObjectName()),
        RowText.zoneOf(context.getConfiguration()),
        options.get(PrintConnectorOptions.STANDARD_ERROR),
        options.getOptional(FactoryUtil.SINK_PARALLELISM).orElse(null));
  }

  private record PrintTable(
      DataType type,
      String label,
      ZoneId zone,
      boolean standardError,
      @Nullable Integer parallelism)
      implements DynamicTableSink, SupportsPartitioning {

    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
      return requested;
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
      RowText text = new RowText(context.createDataStructureConverter(type), zone);
      return SinkV2Provider.of(new PrintSink(label, text, standardError), parallelism);
    }

    /** Partition columns are printed like any others. */
    @Override
    public void applyStaticPartition(Map<String, String> partition) {}

    @Override
    public DynamicTableSink copy() {
      return new PrintTable(type, label, zone, standardError, parallelism);
    }

    @Override
    public String asSummaryString() {
      return "print";
    }
  }
}
