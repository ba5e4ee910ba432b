package dev.millrace.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplittersTest {
  @ParameterizedTest
  @ValueSource(chars = {',', '|', '\t', ' ', 1})
  void aRecordHasTheSameCellsWhicheverSplitsIt(char delimiter) throws Exception {
    Dialect dialect = new Dialect(delimiter, '"', '\\', false);
    CellSplitter splitter = new CellSplitter(dialect, "");
    Cells expected = new Cells();
    QuotedSplitter slow = new QuotedSplitter(dialect, "", expected);
    // Bytes that differ from the delimiter in one bit are those that a search by words may confuse.
    String plain = "a1 \0" + delimiter + delimiter + (char) (delimiter ^ 1);
    Random random = new Random(delimiter);
    for (int round = 0; round < 3000; round++) {
      String alphabet = plain + List.of("", "", "\\", "é").get(round % 4);
      String record =
          random
              .ints(random.nextInt(200), 0, alphabet.length())
              .mapToObj(index -> String.valueOf(alphabet.charAt(index)))
              .collect(joining());
      int from = random.nextInt(9);
      String around = String.valueOf(delimiter);
      byte[] bytes =
          (around.repeat(from) + record + around.repeat(random.nextInt(9))).getBytes(UTF_8);
      char[] chars = record.toCharArray();
      expected.clear(chars);
      slow.split(chars, chars.length);

      assertThat(texts(splitter.split(bytes, from, from + record.getBytes(UTF_8).length)))
          .as(record)
          .isEqualTo(texts(expected));
    }
  }

  private static List<String> texts(Cells cells) {
    return IntStream.range(0, cells.count())
        .mapToObj(cell -> cells.isQuoted(cell) + cells.text(cell))
        .toList();
  }
}
