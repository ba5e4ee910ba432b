package dev.millrace.runtime.print;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.connector.sink.SinkRuntimeProviderContext;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;

class RowTextTest {
  private static final Instant INSTANT = Instant.parse("2024-03-10T02:00:00.500Z");

  @Test
  void inUtcItIsFlinksOwnForm() {
    Row row =
        Row.ofKind(
            RowKind.UPDATE_AFTER,
            "苹果",
            null,
            18.0,
            new byte[] {1, 2},
            INSTANT,
            new Integer[] {1, null},
            Map.of("a", Row.of(LocalDate.of(2024, 3, 10))));
    String type =
        "ROW<a STRING, b INT, c DOUBLE, d BYTES, e TIMESTAMP_LTZ(3), f ARRAY<INT>, g MAP<STRING, ROW<h DATE>>>";

    assertThat(print(row, type, "UTC")).isEqualTo(row.toString());
  }

  @Test
  void instantsAreInThePipelinesZoneAtAnyDepth() {
    assertThat(
            print(
                Row.of(INSTANT, new Instant[] {INSTANT}),
                "ROW<a TIMESTAMP_LTZ(3), b ARRAY<TIMESTAMP_LTZ(3)>>",
                "Asia/Shanghai"))
        .isEqualTo("+I[2024-03-10T10:00:00.500+08:00, [2024-03-10T10:00:00.500+08:00]]");
  }

  @Test
  void decimalsHaveNoExponent() {
    assertThat(print(Row.of(BigDecimal.ZERO), "ROW<a DECIMAL(10, 8)>", "UTC"))
        .isEqualTo("+I[0.00000000]");
  }

  private static String print(Row row, String typeText, String zone) {
    ClassLoader loader = RowTextTest.class.getClassLoader();
    DataType type = DataTypes.of(LogicalTypeParser.parse(typeText, loader));
    DataStructureConverter<Object, Object> toInternal = DataStructureConverters.getConverter(type);
    toInternal.open(loader);
    DynamicTableSink.DataStructureConverter toExternal =
        new SinkRuntimeProviderContext(true).createDataStructureConverter(type);
    toExternal.open(RuntimeConverter.Context.create(loader));
    StringBuilder text = new StringBuilder();
    new RowText(toExternal, ZoneId.of(zone)).append(text, (RowData) toInternal.toInternal(row));
    return text.toString();
  }
}
