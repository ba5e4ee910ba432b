package dev.millrace.runtime.format;

import java.util.Set;
import java.util.function.Function;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.logical.RowType;

/** One of Millrace's formats, as its Flink factories make it. Both methods check the options. */
public interface TextFormat {
  /** How the identifiers of Millrace's formats begin, which sets them apart from Flink's. */
  String IDENTIFIER_PREFIX = "millrace-";

  /** The name by which Flink finds the format. */
  String identifier();

  Set<ConfigOption<?>> options();

  RecordFormat reader(DynamicTableFactory.Context table, ReadableConfig options);

  /** Gives a printer for the columns that are written, which leave out those of a partition. */
  Function<RowType, RowPrinter> printer(DynamicTableFactory.Context table, ReadableConfig options);
}
