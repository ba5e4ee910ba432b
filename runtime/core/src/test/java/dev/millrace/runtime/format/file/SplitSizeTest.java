package dev.millrace.runtime.format.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.format.TextFormat;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.junit.jupiter.api.Test;

class SplitSizeTest {
  @Test
  void filesWithAWatermarkAreReadWholeUnlessASizeIsSet() {
    String watermark = ", WATERMARK FOR seen AS seen";

    assertThat(splitSize("", "")).isEqualTo(8 << 20);
    assertThat(splitSize(watermark, "")).isGreaterThan(1L << 50);
    assertThat(splitSize(watermark, ", 'source.split-size' = '1kb'")).isEqualTo(1024);
  }

  private static long splitSize(String columns, String options) {
    StreamTableEnvironment tables = StreamTableEnvironment.create(new StreamExecutionEnvironment());
    tables.executeSql(
        "CREATE TABLE events (seen TIMESTAMP(3)%s) WITH ('connector' = '%s', 'path' = 'none', 'format' = '%sjson'%s)"
            .formatted(
                columns, FileTableFactory.IDENTIFIER, TextFormat.IDENTIFIER_PREFIX, options));
    return tables
        .toDataStream(tables.from("events"))
        .getTransformation()
        .getTransitivePredecessors()
        .stream()
        .filter(SourceTransformation.class::isInstance)
        .map(step -> (FileRowSource) ((SourceTransformation<?, ?, ?>) step).getSource())
        .findFirst()
        .orElseThrow()
        .splitSize();
  }
}
