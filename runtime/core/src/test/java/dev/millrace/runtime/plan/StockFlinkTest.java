package dev.millrace.runtime.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.CollectionUtil;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Wrong rows of Flink's own. When one of these fails, the class that it names can go. */
class StockFlinkTest {
  @TempDir Path folder;

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(
            "Precedence",
            "SELECT n FROM (SELECT n, ROW_NUMBER() OVER (ORDER BY n) AS place FROM events) WHERE place = 1",
            List.of("+I[3]", "+U[2]", "+U[1]")),
        arguments(
            "WindowFlushing",
            "SELECT SUM(n) FROM TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '1' HOUR, INTERVAL '10' MINUTE) GROUP BY window_start, window_end",
            List.of("+I[1]")),
        arguments(
            "LastWindows",
            "SELECT SUM(n) FROM TUMBLE(TABLE events, DESCRIPTOR(arrived), INTERVAL '30000' DAY(5)) GROUP BY window_start, window_end",
            List.of()),
        arguments(
            "OrNull", "SELECT ARRAY[7, 8][n] FROM events", List.of("+I[-1]", "+I[8]", "+I[7]")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("faults")
  void stillNeeds(String workaround, String query, List<String> wrongRows) throws Exception {
    Path events =
        Files.writeString(
            folder.resolve("events.csv"),
            "3,2024-03-10 10:01:00\n2,2024-03-10 10:02:00\n1,2024-03-10 10:20:00\n");
    TableEnvironment tables =
        TableEnvironment.create(
            Configuration.fromMap(
                Map.of("parallelism.default", "1", "rest.bind-address", "127.0.0.1")));
    tables.executeSql(
        "CREATE TABLE events (n INT, ts TIMESTAMP(3), arrived AS PROCTIME(), WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s')"
            .formatted(events.toUri()));

    try (CloseableIterator<Row> rows = tables.executeSql(query).collect()) {
      assertThat(CollectionUtil.iteratorToList(rows)).map(Row::toString).isEqualTo(wrongRows);
    }
  }
}
