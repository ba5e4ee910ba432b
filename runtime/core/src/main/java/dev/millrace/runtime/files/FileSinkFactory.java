package dev.millrace.runtime.files;

import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.AUTO_COMPACTION;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.PATH;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SINK_PARTITION_COMMIT_POLICY_KIND;

import dev.millrace.runtime.IfExists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.FileSystemTableFactory;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/** The connector behind a spec's {@code filesystem} sinks. It takes the options of Flink's. */
public final class FileSinkFactory implements DynamicTableSinkFactory {
  static final String IDENTIFIER = "millrace-file-sink";
  static final ConfigOption<String> SINK =
      ConfigOptions.key("millrace.sink").stringType().noDefaultValue();
  static final ConfigOption<IfExists> IF_EXISTS =
      ConfigOptions.key("millrace.if-exists").enumType(IfExists.class).defaultValue(IfExists.FAIL);

  /** Flink's factory, which lets Millrace's own two options pass. */
  private final FileSystemTableFactory flink =
      new FileSystemTableFactory() {
        @Override
        public Set<ConfigOption<?>> optionalOptions() {
          Set<ConfigOption<?>> options = new HashSet<>(super.optionalOptions());
          options.addAll(List.of(SINK, IF_EXISTS));
          return options;
        }
      };

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return flink.requiredOptions();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return flink.optionalOptions();
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context context) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(flink, context);
    ReadableConfig options = helper.getOptions();
    helper.validateExcept(options.get(FactoryUtil.FORMAT) + ".");
    if (options.get(PATH).isBlank()) {
      throw new ValidationException("The option 'path' is empty.");
    }
    Optional<String> policy = options.getOptional(SINK_PARTITION_COMMIT_POLICY_KIND);
    if (context.getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
        == RuntimeExecutionMode.BATCH) {
      if (policy.isPresent() && !policy.get().equals("success-file")) {
        throw new ValidationException(
            "In batch mode, '%s' can only be success-file."
                .formatted(SINK_PARTITION_COMMIT_POLICY_KIND.key()));
      }
    } else if (options.get(IF_EXISTS) == IfExists.REPLACE) {
      throw new ValidationException("'if-exists: replace' needs batch mode. Use fail or append.");
    } else if (policy.isPresent() || options.get(AUTO_COMPACTION)) {
      return flinkSink(context);
    }
    return new FileTableSink(
        new Destination(
            context.getConfiguration().get(FileOutput.PIPELINE),
            options.getOptional(SINK).orElse(context.getObjectIdentifier().getObjectName()),
            options.get(PATH),
            context.getCatalogTable().getPartitionKeys(),
            options.get(IF_EXISTS)),
        context.getPhysicalRowDataType(),
        options,
        format(context, helper));
  }

  /** Compaction and partition commits exist only inside Flink's own streaming sink. */
  private DynamicTableSink flinkSink(Context context) {
    RowType row = (RowType) context.getPhysicalRowDataType().getLogicalType();
    for (String column : context.getCatalogTable().getPartitionKeys()) {
      if (row.getTypeAt(row.getFieldIndex(column))
          .isAnyOf(LogicalTypeRoot.DATE, LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE)) {
        throw new ValidationException(
            "With compaction or a partition commit policy, Flink would spell the partition column '%s' as a number. Cast it to STRING."
                .formatted(column));
      }
    }
    return flink.createDynamicTableSink(context);
  }

  private static EncodingFormat<BulkWriter.Factory<RowData>> format(
      Context context, FactoryUtil.TableFactoryHelper helper) {
    String name = helper.getOptions().get(FactoryUtil.FORMAT);
    boolean writesFiles =
        ServiceLoader.load(Factory.class, context.getClassLoader()).stream()
            .filter(provider -> BulkWriterFormatFactory.class.isAssignableFrom(provider.type()))
            .anyMatch(provider -> provider.get().factoryIdentifier().equals(name));
    return writesFiles
        ? helper.discoverEncodingFormat(BulkWriterFormatFactory.class, FactoryUtil.FORMAT)
        : LineWriters.of(
            helper.discoverEncodingFormat(SerializationFormatFactory.class, FactoryUtil.FORMAT));
  }
}
