package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.FileWriterFactory;
import dev.millrace.runtime.format.RowEncodingFormat;
import java.util.Set;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;

/** Writes CSV files. */
public final class CsvFileWriterFactory implements BulkWriterFormatFactory {
  @Override
  public EncodingFormat<BulkWriter.Factory<RowData>> createEncodingFormat(
      DynamicTableFactory.Context table, ReadableConfig options) {
    CsvOptions checked = CsvOptions.of(table, options);
    return new RowEncodingFormat<>(type -> new FileWriterFactory(new CsvPrinter(checked, type)));
  }

  @Override
  public String factoryIdentifier() {
    return CsvFormatFactory.IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return CsvOptions.all();
  }
}
