package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.runtime.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Input that Flink gets wrong or chokes on, through the generated class of a spec without options.
 */
class RightByDefaultTest {
  private static final String PAIR = "id: INT, amt: INT";

  @TempDir Path folder;

  static Stream<Arguments> read() {
    return Stream.of(
        arguments("csv", PAIR, "id,amt\n1,2\n", "[1, 2]"),
        arguments(
            "csv", "id: INT, unit_price: INT", "Sales\nUnit Price;note;ID\n2;x;1\n", "[1, 2]"),
        arguments("csv", PAIR, "1,2\n", "stops .*csv.header.*"),
        arguments("csv", PAIR, "id,total\n1,2\n", "stops .*amt.*"),
        arguments("csv", PAIR, "id,amt\n1,\n", "[1, null]"),
        arguments("csv", PAIR, "\uFEFFid,amt,\r\n\r\n1,2,\r\n,,\r\n", "[1, 2]"),
        arguments("csv", PAIR, "id,amt\n1,2,3\n", "stops .*line 2.*"),
        arguments("csv", PAIR, "id,amt\n1,\"2\n", "stops .*line 2.*quote.*"),
        arguments(
            "csv", "amt: DOUBLE, id: INT", "id;amt\n1;4,5\n", "stops .*csv.decimal-separator.*"),
        arguments("csv", "day: DATE", "day\n03/04/2024\n", "stops .*csv.date-format.*"),
        arguments(
            "csv",
            "n: INT, day: DATE, ok: BOOLEAN",
            "n,day,ok\n +12.0 ,2024/03/04,TRUE\n",
            "[12, 2024-03-04, true]"),
        arguments("csv", PAIR, "id,amt\n1,3.9\n", "stops .*line 2.*amt.*3\\.9.*"),
        arguments("csv", PAIR, "id,amt\n1,3000000000\n", "stops .*3000000000.*"),
        arguments("csv", "text: STRING", "text\n" + "x".repeat(17 << 20), "stops .*16.*"),
        arguments(
            "json", "amt: \"DECIMAL(5, 2)\"", "{\"amt\": 123456.789}", "stops .*123456\\.789.*"),
        arguments(
            "json",
            "at: TIMESTAMP_LTZ(3)",
            "[{\"at\": \"2024-03-10T10:00:00+08:00\"}]",
            "[2024-03-10T02:00:00Z]"));
  }

  @ParameterizedTest(name = "{index}: {3}")
  @MethodSource("read")
  void reads(String format, String columns, String file, String expected) throws IOException {
    Files.writeString(folder.resolve("in"), file);

    assertGives(job(format, columns, "{from: rows}", "connector: print"), expected);
  }

  static Stream<Arguments> computed() {
    String huge = "9" + "0".repeat(37);
    return Stream.of(
        arguments("INT", "1 2", "aggregate: {r: avg(n)}", "[1.5]"),
        arguments("INT", "2000000000 2000000000", "aggregate: {r: sum(n)}", "[4000000000]"),
        arguments("INT", "2000000000", "select: [r: n * 2]", "[4000000000]"),
        arguments(
            "DECIMAL(38, 0)",
            huge + " " + huge + " 1",
            "aggregate: {r: sum(n)}",
            "stops view 'result'.*"),
        arguments(
            "BIGINT", Long.MAX_VALUE + " 1", "aggregate: {r: sum(n)}", "stops view 'result'.*"),
        arguments(
            "DECIMAL(5, 2)",
            "123.45",
            "select: [r: \"CAST(n AS DECIMAL(4, 2))\"]",
            "stops view 'result'.*123\\.45.*"),
        arguments(
            "BIGINT",
            "3000000000",
            "select: [r: CAST(n AS INT)]",
            "stops view 'result'.*3000000000.*"),
        arguments(
            "STRING",
            "2024-02-30T10:00:00",
            "select: [r: TO_TIMESTAMP(n)]",
            "stops view 'result'.*2024-02-30.*"));
  }

  @ParameterizedTest(name = "{2} of {1}")
  @MethodSource("computed")
  void computes(String type, String values, String step, String expected) throws IOException {
    Files.writeString(folder.resolve("in"), "n\n" + values.replace(' ', '\n') + "\n");

    assertGives(
        job("csv", "n: \"" + type + "\"", "{from: rows, " + step + "}", "connector: print"),
        expected);
  }

  @Test
  void readsAFolderOfPackedFilesAndSplitsLargeOnesBetweenRows() throws IOException {
    Run job =
        job(
                "csv",
                "id: INT, text: STRING",
                "{from: rows, aggregate: {n: count(*), ids: sum(id)}}",
                "connector: print")
            .parallelism(3);
    assertGives(job, "stops source 'rows'.*in\\b.*");

    Path files = Files.createDirectory(folder.resolve("in"));
    Files.writeString(
        files.resolve("large.csv"), "id,text\n" + "1,\"a\n2,b\n\"\n".repeat(2_000_000));
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(files.resolve("small.csv.gz")))) {
      packed.write("text,id\nc,5\n".getBytes(UTF_8));
    }

    assertGives(job, "[2000001, 2000005]");
  }

  @Test
  void writesWhatReadsBackAndRunsNoFormulaAndIsNotDoubled() throws IOException {
    Files.writeString(folder.resolve("in"), "amt,text\n100.00,=1+1\n1,-5\n2,\"\"\n3,\n");
    Path out = folder.resolve("out");
    Run job =
        job(
            "csv",
            "amt: \"DECIMAL(10, 2)\", text: STRING",
            "{from: rows}",
            "connector: filesystem, format: csv, options: {path: \"" + out.toUri() + "\"}");

    assertThat(job.finish().tallies()).containsExactly("out: 1 formulas escaped");

    try (Stream<Path> files = Files.list(out)) {
      assertThat(
              Files.readAllLines(
                  files.filter(file -> file.toString().endsWith(".csv")).findFirst().orElseThrow()))
          .containsExactly("amt,text", "100.00,'=1+1", "1.00,-5", "2.00,\"\"", "3.00,");
    }
    assertGives(job, "stops .*if-exists.*");
  }

  private Run job(String format, String columns, String view, String sink) {
    String spec =
        """
        millrace: 1
        sources:
          rows: {connector: filesystem, format: %s, options: {path: "%s"}, columns: {%s}}
        views:
          result: %s
        sinks:
          out: {from: result, %s}
        """
            .formatted(format, folder.resolve("in").toUri(), columns, view, sink);
    return new Run(Build.of(folder, Map.of("job.yaml", spec)).compiled());
  }

  /** The only row, or after "stops" a pattern for the message. */
  private static void assertGives(Run job, String expected) {
    if (expected.startsWith("stops ")) {
      assertThatThrownBy(job::finish)
          .isInstanceOf(DataException.class)
          .hasMessageMatching(expected.replaceFirst("stops ", "(?s)"));
    } else {
      assertThat(job.finish().rows()).containsExactly("out> " + expected);
    }
  }
}
