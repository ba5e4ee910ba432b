package dev.millrace.runtime.format.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.format.Codec;
import dev.millrace.runtime.format.RandomRows;
import dev.millrace.runtime.format.Reading;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SplittingTest {
  private static final int SEEDS = Integer.getInteger("seeds", 12);
  private static final String COLUMNS = "a STRING, n INT NOT NULL, b STRING";
  private static final DataType ROW = Reading.row(COLUMNS);
  private static final DataType WITH_LINE = Reading.row(COLUMNS + ", `$line` BIGINT");

  @TempDir Path folder;

  /** What stands before, between and after the records. A line feed is any line break. */
  enum Shape {
    CSV("csv", "Title \"\na,n,b\n", "\n", "\n"),
    CSV_WITH_GAPS("csv", "\uFEFFa,n,b\n\n", "\n,,\n\n", ""),
    ESCAPED_CSV(
        "csv", "", "\n#\"\n", "\n", "header=false", "escape-character=\\", "allow-comments=true"),
    JSON_LINES("json", "\uFEFF", "\n", ""),
    JSON_ARRAY("json", "\n[\n", " ,\n  ", "\n]\n"),
    JSON_ARRAY_ON_ONE_LINE("json", "[", ",", "]");

    final String format;
    final String before;
    final String between;
    final String after;
    final String options;

    Shape(String format, String before, String between, String after, String... options) {
      this.format = format;
      this.before = before;
      this.between = between;
      this.after = after;
      this.options = String.join(" ", options);
    }

    Codec codec(DataType type) {
      return new Codec(format, type, ("escape-formulas=false " + options).split(" "));
    }
  }

  private record Sample(String text, List<Row> rows) {}

  @ParameterizedTest
  @EnumSource
  void anySplitAndAnyRestoreGiveTheSameRowsAndLines(Shape shape) throws Exception {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      Sample sample = sample(shape, seed, 40);
      Splits file =
          Splits.of(
              shape.codec(WITH_LINE), Files.writeString(folder.resolve("data"), sample.text()));

      assertThat(file.cut(1)).hasSizeGreaterThanOrEqualTo(39);
      assertThat(file.rows(1)).as("seed %d", seed).isEqualTo(sample.rows());
      assertThat(file.rows(random.nextInt(2, 400), random.nextInt(1, 9)))
          .as("seed %d", seed)
          .isEqualTo(sample.rows());
    }
  }

  @ParameterizedTest
  @EnumSource
  void recordsMayLieAcrossTheEdgesOfTheBuffer(Shape shape) throws Exception {
    Sample sample = sample(shape, 1, 10_000);
    Splits file =
        Splits.of(shape.codec(WITH_LINE), Files.writeString(folder.resolve("data"), sample.text()));

    assertThat(file.rows(200_000)).isEqualTo(sample.rows());
  }

  @Test
  void aCompressedFileIsNotCutButGoesOnAfterARestore() throws Exception {
    Sample sample = sample(Shape.CSV_WITH_GAPS, 2, 100);
    Path path = folder.resolve("data.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path))) {
      out.write(sample.text().getBytes(UTF_8));
    }
    Splits file = Splits.of(Shape.CSV_WITH_GAPS.codec(WITH_LINE), path);

    assertThat(file.cut(1)).hasSize(1);
    assertThat(file.rows(1, 7)).isEqualTo(sample.rows());
  }

  private static Sample sample(Shape shape, int seed, int count) throws Exception {
    String lineBreak = List.of("\n", "\r\n", "\r").get(seed % 3);
    List<Row> rows = new RandomRows(seed).rows(ROW, count);
    List<byte[]> records = shape.codec(ROW).write(rows);
    StringBuilder text = new StringBuilder();
    List<Row> expected = new ArrayList<>();
    long line = 1;
    for (int i = 0; i < count; i++) {
      String gap = (i == 0 ? shape.before : shape.between).replace("\n", lineBreak);
      String record = new String(records.get(i), UTF_8);
      expected.add(Row.join(rows.get(i), Row.of(line + breaks(gap))));
      line += breaks(gap) + breaks(record);
      text.append(gap).append(record);
    }
    return new Sample(text.append(shape.after.replace("\n", lineBreak)).toString(), expected);
  }

  private static long breaks(String text) {
    return (text + ".").lines().count() - 1;
  }
}
