package dev.millrace.runtime.format;

import dev.millrace.runtime.format.csv.Csv;
import dev.millrace.runtime.format.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** A format outside any job, for tests that try too many inputs to start a job for each. */
public final class Codec {
  private final RowType type;
  private final RecordFormat format;
  private final RowPrinter printer;
  private final DataStructureConverter<Object, Object> converter;

  /** The options are {@code key=value}, without the format's name. */
  public Codec(String name, DataType row, String... options) {
    ResolvedSchema schema =
        ResolvedSchema.physical(DataType.getFieldNames(row), DataType.getFieldDataTypes(row));
    CatalogTable declared =
        CatalogTable.newBuilder()
            .schema(Schema.newBuilder().fromResolvedSchema(schema).build())
            .build();
    DynamicTableFactory.Context table =
        new FactoryUtil.DefaultDynamicTableContext(
            ObjectIdentifier.of("c", "d", "data"),
            new ResolvedCatalogTable(declared, schema),
            Map.of(),
            new Configuration(),
            getClass().getClassLoader(),
            true);
    TextFormat text = name.equals("csv") ? new Csv() : new Json();
    Configuration configuration = Configuration.fromMap(Reading.pairs(options));
    this.type = (RowType) row.getLogicalType();
    this.format = text.reader(table, configuration);
    this.printer = text.printer(table, configuration).apply(type);
    this.converter = DataStructureConverters.getConverter(row);
    converter.open(getClass().getClassLoader());
  }

  public RecordFormat format() {
    return format;
  }

  public RowPrinter printer() {
    return printer;
  }

  public RowShape shape() {
    return new RowShape(type, IntStream.range(0, type.getFieldCount()).toArray(), 0);
  }

  public RowData internal(Row row) {
    return (RowData) converter.toInternal(row);
  }

  public Row external(RowData row) {
    return (Row) converter.toExternal(row);
  }

  /** Writes each row as a message, as a connector such as Kafka's would have it done. */
  public List<byte[]> write(List<Row> rows) throws Exception {
    MessageSerializer serializer = InstantiationUtil.clone(new MessageSerializer(printer));
    serializer.open(new Context());
    return rows.stream().map(row -> serializer.serialize(internal(row))).toList();
  }

  public List<Row> read(List<byte[]> messages) throws IOException, ClassNotFoundException {
    MessageDeserializer deserializer =
        InstantiationUtil.clone(
            new MessageDeserializer(format, shape(), InternalTypeInfo.of(type)));
    deserializer.open(new Context());
    List<RowData> rows = new ArrayList<>();
    for (byte[] message : messages) {
      deserializer.deserialize(message, new ListCollector<>(rows));
    }
    return rows.stream().map(this::external).toList();
  }

  private static final class Context
      implements SerializationSchema.InitializationContext,
          DeserializationSchema.InitializationContext {
    @Override
    public MetricGroup getMetricGroup() {
      return new UnregisteredMetricsGroup();
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
      return SimpleUserCodeClassLoader.create(getClass().getClassLoader());
    }
  }
}
