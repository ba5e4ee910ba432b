package dev.millrace.runtime.launcher;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Functions;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class ProgressTest {
  private static final int ROWS = 150;

  @TempDir Path folder;

  /** Takes long enough over each row for the status line to be drawn several times. */
  public static final class Slowly extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public Integer eval(Integer number) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
      return number;
    }
  }

  private record SlowFile(PipelineInfo info, Path file, String query) implements Pipeline {
    @Override
    public Settings settings(Arguments arguments) {
      return Settings.defaults()
          .withoutCheckpoints()
          .flink("pipeline.auto-watermark-interval", "10ms");
    }

    @Override
    public StatementSet define(Job job) {
      Functions.register(job.tables(), "slowly", Slowly.class);
      Schema schema =
          Schema.newBuilder()
              .column("n", "INT")
              .column("seen", "TIMESTAMP(3)")
              .watermark("seen", "seen")
              .build();
      Endpoint files = Endpoint.of("filesystem").format("csv").option("path", file.toString());
      Table rows = Sql.query(query).with("visits", job.source("visits", schema, files)).table();
      Sink sink =
          Sink.of("all", Schema.newBuilder().column("n", "INT").build(), Endpoint.of("blackhole"));
      return job.tables().createStatementSet().addInsert(job.sink(sink), rows);
    }
  }

  @Test
  void theBarGrowsWhileOneFileIsRead() throws IOException {
    String screen = run(PipelineInfo.batch("visits"));
    List<Integer> percents = percentsOn(screen);

    assertThat(percents).isSorted().anyMatch(percent -> percent > 0 && percent < 50);
    assertThat(percents).anyMatch(percent -> percent > 50 && percent < 100);
    assertThat(screen)
        .endsWith(
            "  150 rows in from visits\n  150 rows out to all\n    2 empty lines skipped in visits\n");
  }

  @Test
  void theBarNeverShrinksOrFillsWhileFlinkAddsStages() throws IOException {
    String rows =
        IntStream.range(0, ROWS).mapToObj(n -> n + ",2024-03-10 10:00:00\n").collect(joining());
    String query = "SELECT slowly(MAX(slowly(n))) AS n FROM visits GROUP BY n + 1";

    assertThat(percentsOn(run(PipelineInfo.batch("visits"), rows, query)))
        .hasSizeGreaterThan(5)
        .isSorted()
        .doesNotContain(100);
  }

  private static List<Integer> percentsOn(String screen) {
    return Pattern.compile("] +(\\d+)%")
        .matcher(screen)
        .results()
        .map(match -> Integer.valueOf(match.group(1)))
        .toList();
  }

  @Test
  void aStreamShowsItsWatermark() throws IOException {
    assertThat(run(PipelineInfo.streaming("visits"))).contains("  watermark 2024-03-10 10:00:00");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT MAX(n) OVER (ORDER BY seen) AS n FROM visits WHERE slowly(n) > 0",
        """
        SELECT a.n
        FROM (SELECT * FROM TUMBLE(TABLE visits, DESCRIPTOR(seen), INTERVAL '1' MINUTE) WHERE slowly(n) > 0) a
        JOIN (SELECT * FROM TUMBLE(TABLE visits, DESCRIPTOR(seen), INTERVAL '1' MINUTE) WHERE n = 2) b
        ON a.window_start = b.window_start AND a.window_end = b.window_end AND a.n = b.n
        """
      })
  void theSummaryShowsTheRowsThatFlinkDropsAsLate(String query) throws IOException {
    String rows =
        "2,2024-03-10 11:00:00\n"
            + "0,2024-03-10 11:00:00\n".repeat(ROWS)
            + "1,2024-03-10 10:00:00\n".repeat(3);

    assertThat(run(PipelineInfo.streaming("visits"), rows, query))
        .containsPattern(
            "\n    3 dropped as late by Flink's (OverAggregate|WindowJoin)\\[\\d+]\n$");
  }

  @Test
  void theSummaryShowsTheRowsThatFlinkDropsForHavingNoTime() throws IOException {
    String query = "SELECT n FROM TUMBLE(TABLE visits, DESCRIPTOR(seen), INTERVAL '1' MINUTE)";

    assertThat(run(PipelineInfo.batch("visits"), "1,2024-03-10 10:00:00\n2,\n", query))
        .contains("1 row out to all\n  1 dropped for a NULL time by Flink's WindowTableFunction[");
  }

  private String run(PipelineInfo info) throws IOException {
    return run(
        info, "\n\n" + "1,2024-03-10 10:00:00\n".repeat(ROWS), "SELECT slowly(n) AS n FROM visits");
  }

  private String run(PipelineInfo info, String rows, String query) throws IOException {
    Path file = Files.writeString(folder.resolve("visits.csv"), "n,seen\n" + rows);
    return new JobCall(new SlowFile(info, file, query))
        .onTerminal()
        .run("run", "visits", "--parallelism=1")
        .exits(0)
        .err();
  }
}
