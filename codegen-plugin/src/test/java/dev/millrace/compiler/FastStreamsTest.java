package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.plan.StreamingOperators;
import dev.millrace.runtime.state.CachingRocksDb;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What makes a streaming job fast is there when it is safe, and changes no row. */
public class FastStreamsTest {
  private static final String SPEC =
      """
      millrace: 1
      mode: streaming
      time-zone: America/St_Johns
      params: {data: {type: STRING, default: .}, least: {type: INT, default: 0}}
      functions:
        shout: dev.millrace.compiler.FastStreamsTest$Shout
        spoil: dev.millrace.compiler.FastStreamsTest$Spoil
      sources:
        notes:
          connector: filesystem
          format: csv
          options: {path: "${data}/notes.csv"}
          columns: {id: INT, size: INT, text: STRING, at: TIMESTAMP(3)}
      """;

  private static final String CHAIN =
      """
      views:
        small: {from: notes, where: size < 10, select: [text, size, id]}
        even: {from: small, where: 100 / (id - 3) > -1000, select: [id, text]}
        counts: {from: even, group-by: [text], aggregate: {n: count(*)}}
      sinks:
        result: {from: counts, connector: print}
      """;

  private static final AtomicInteger ASKED = new AtomicInteger();

  @TempDir Path folder;

  /** Sees only values. */
  public static final class Shout extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public String eval(String text, int times) {
      return text + "!".repeat(times);
    }
  }

  /** Changes its argument. */
  public static final class Spoil extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public int eval(byte[] bytes) {
      return bytes[0]++;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id + ${least}                  | print      | true
          shout(text, 2)                 | print      | true
          spoil(CAST(text AS BYTES))     | print      | false
          id | filesystem, format: csv, options: {path: out}           | true
          id | filesystem, format: debezium-json, options: {path: out} | false
          """)
  void rowsAreReusedUnlessSomethingUnknownSeesThem(String value, String sink, boolean reuses) {
    Run run =
        run(
            """
            views:
              v:
                from: notes
                select:
                  - v: %s
            sinks:
              result: {from: v, connector: %s}
            """
                .formatted(value, sink),
            "");

    assertThat(run.planned().getExecutionConfig().isObjectReuseEnabled()).isEqualTo(reuses);
    assertThat(
            run.setting("pipeline.object-reuse", Boolean.toString(!reuses))
                .planned()
                .getExecutionConfig()
                .isObjectReuseEnabled())
        .isEqualTo(!reuses);
  }

  /** The row without a size would divide by zero in the second filter. */
  @Test
  void stepsRunAsOneUnderTheSameIdsAndALaterFilterSeesOnlyWhatTheEarlierPasses() {
    Run run = run(CHAIN, "1,5,a,\n2,5,a,\n3,,b,\n3,50,b,\n");
    StreamGraph fused = run.planned();
    List<String> rows = run.finish().rows();
    StreamGraph apart = run.setting(StreamingOperators.FUSE.key(), "false").planned();

    assertThat(rows).containsExactly("result> [a, 2]");
    assertThat(calcsOf(fused)).hasSize(1);
    assertThat(calcsOf(apart)).hasSizeGreaterThan(2).containsAll(calcsOf(fused));
  }

  @Test
  void rocksDbIsCachedAndNoOtherBackendIs() {
    Run run = run(CHAIN, "");

    assertThat(backendOf(run)).isEqualTo("hashmap");
    assertThat(backendOf(run.setting("state.backend.type", "RocksDB")))
        .isEqualTo(CachingRocksDb.class.getName());
  }

  /** One page of buckets takes 3,072 keys, so the buffers of both phases grow several times. */
  @Test
  void aWindowWithManyKeysCountsEachRowOnce() {
    String spec =
        SPEC.replace("TIMESTAMP(3)}", "TIMESTAMP(3)}\n    watermark: {on: at}")
            + """
            views:
              each: {from: notes, window: {size: 1h}, group-by: [id], aggregate: {n: count(*)}, late: drop}
              all: {from: each, group-by: [n], aggregate: {keys: count(*)}}
            sinks:
              a: {from: all, connector: print}
            """;
    String notes =
        IntStream.range(0, 60_000)
            .mapToObj(row -> row % 20_000 + ",,,2024-03-10 10:00:00\n")
            .collect(joining());

    assertThat(runWhole(spec, notes).finish().rows()).containsExactly("a> [3, 20000]");
  }

  /** There are more keys than a first phase holds at once, and they differ in length. */
  @Test
  void anAggregateWithManyKeysCountsEachRowOnce() {
    String notes =
        IntStream.range(0, 150_000)
            .mapToObj(row -> "1,2," + "x".repeat(row / 3 % 20) + (row / 3) + ",\n")
            .collect(joining());
    Run run =
        run(
            """
            max-delay: 1h
            views:
              each: {from: notes, group-by: [text], aggregate: {n: sum(size)}}
              all: {from: each, group-by: [n], aggregate: {keys: count(*)}}
              whole: {from: all, where: keys = 50000}
            sinks:
              a: {from: whole, connector: print}
            """,
            notes);

    assertThat(run.finish().rows()).containsExactly("a> [6, 50000]");
  }

  /** The database calls {@link #asked} once for each row that it finds. */
  @ParameterizedTest
  @CsvSource({"0s, 6", "1h, 2"})
  void rowsThatAreHeldTogetherLookEachKeyUpOnce(String delay, int found) throws SQLException {
    String url = "jdbc:derby:memory:merged" + delay;
    System.setProperty("derby.stream.error.file", "target/derby.log");
    try (Connection database = DriverManager.getConnection(url + ";create=true");
        Statement sql = database.createStatement()) {
      sql.execute("CREATE TABLE stored (code INT, word VARCHAR(9))");
      sql.execute("INSERT INTO stored VALUES (1, 'one'), (1, 'uno')");
      sql.execute(
          "CREATE FUNCTION asked(word VARCHAR(9)) RETURNS VARCHAR(9) LANGUAGE JAVA PARAMETER STYLE JAVA"
              + " EXTERNAL NAME 'dev.millrace.compiler.FastStreamsTest.asked'");
      sql.execute("CREATE VIEW words AS SELECT code, asked(word) AS word FROM stored");
    }
    ASKED.set(0);
    Run run =
        run(
            """
              words: {connector: jdbc, options: {url: '%s', table-name: words}, columns: {code: INT, word: STRING}}
            max-delay: %s
            views:
              named:
                from: notes
                join: {with: words, type: left, as-of: now, on: size = code AND word <> text}
                select: [id, word]
            sinks:
              a: {from: named, connector: print}
            """
                .formatted(url, delay),
            "1,1,one,\n2,2,a,\n3,1,uno,\n4,,a,\n5,1,one,\n");

    assertThat(run.finish().changes())
        .containsExactly(
            "a> +I[1, uno]", "a> +I[2, null]", "a> +I[3, one]", "a> +I[4, null]", "a> +I[5, uno]");
    assertThat(ASKED).hasValue(found);
  }

  public static String asked(String word) {
    ASKED.incrementAndGet();
    return word;
  }

  /** A pattern that is not a literal goes to Flink's own function. */
  @Test
  void aFixedPatternGivesWhatFlinksFunctionGives() {
    List<String> calls =
        List.of(
            "date_format(at, 'yyyy-MM-dd EEE ww'#)",
            "date_format(at, 'hh:mm a ''Sn'''#)",
            "date_format(at, 'dd HH:mm:ss'#)",
            "date_format(at, 'ss.SSS'#)",
            "date_format(CAST(at + INTERVAL '60' DAY AS TIMESTAMP_LTZ(3)), 'dd HH'#)",
            "regexp_extract(text, 'a(b)?(.)'#)",
            "regexp_extract(text, 'a(b)?(.)'#, size)",
            "regexp_extract(text, '('#, 1)",
            "regexp_replace(text, '[aé]+'#, '$1')",
            "regexp_replace(text, 'b*'#, text)");
    String columns =
        IntStream.range(0, calls.size())
            .mapToObj(index -> "      - c%d: \"%s\"\n".formatted(index, calls.get(index)))
            .collect(joining());
    Run run =
        run(
            "views:\n  fixed:\n    from: notes\n    select:\n"
                + columns.replace("#", "")
                + "  computed:\n    from: notes\n    select:\n"
                + columns.replace("#", " || repeat('x', CASE WHEN id < 0 THEN 1 ELSE 0 END)")
                + "sinks:\n  a: {from: fixed, connector: print}\n  b: {from: computed, connector: print}",
            randomNotes());

    List<String> rows = run.finish().rows();

    assertThat(rowsOf("a", rows)).hasSize(400).isEqualTo(rowsOf("b", rows));
  }

  /** Around the midnight at which times turn negative. */
  private static String randomNotes() {
    Random dice = new Random(1);
    DateTimeFormatter format = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");
    LocalDateTime epoch = LocalDateTime.of(1970, 1, 1, 0, 0);
    StringBuilder lines = new StringBuilder();
    for (int id = 0; id < 400; id++) {
      long reach = (long) Math.pow(10, dice.nextInt(2, 9));
      lines.append(
          "%d,%s,%s,%s\n"
              .formatted(
                  id,
                  id % 11 == 0 ? "" : dice.nextInt(-1, 4),
                  dice.ints(dice.nextInt(6), 0, 4)
                      .mapToObj(index -> "abcé".substring(index, index + 1))
                      .collect(joining()),
                  id % 13 == 0
                      ? ""
                      : format.format(epoch.plusNanos(dice.nextLong(-reach, reach) * 1_000_000))));
    }
    return lines.toString();
  }

  private Run run(String rest, String notes) {
    return runWhole(SPEC + rest, notes);
  }

  private Run runWhole(String spec, String notes) {
    return new Run(
            Build.of(folder, Map.of("job.yaml", spec, "notes.csv", "id,size,text,at\n" + notes))
                .interpreted())
        .param("data", folder);
  }

  private static List<String> rowsOf(String sink, List<String> rows) {
    return rows.stream().filter(row -> row.startsWith(sink)).map(row -> row.substring(1)).toList();
  }

  private static String backendOf(Run run) {
    return run.planned().getJobConfiguration().get(StateBackendOptions.STATE_BACKEND);
  }

  private static List<String> calcsOf(StreamGraph graph) {
    return graph.getStreamNodes().stream()
        .filter(node -> node.getOperatorName().startsWith("Calc"))
        .map(StreamNode::getTransformationUID)
        .toList();
  }
}
