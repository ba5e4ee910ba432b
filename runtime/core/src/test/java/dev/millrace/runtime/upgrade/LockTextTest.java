package dev.millrace.runtime.upgrade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockTextTest {
  private static final List<String> PARTS =
      List.of(
          "null",
          "~",
          "true",
          "No",
          "0x1F",
          "1e3",
          "012",
          "2.20",
          " ",
          ": ",
          " #",
          "- ",
          "'",
          "\"",
          "\\",
          "\n",
          "\r",
          "\t",
          "金额",
          "😀",
          "\u0085",
          "\u2028",
          "<<",
          "*a",
          "&a",
          "!",
          "%",
          "@",
          "`",
          "[",
          "{",
          ",",
          "?",
          "|",
          ">",
          "=======",
          "\nchecksum: 1\n",
          "\nformat: 9\n",
          "x");

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void anyTextInALockReadsBack(long seed) throws Lock.Unreadable {
    Random random = new Random(seed);
    Supplier<String> text =
        () ->
            random
                .ints(1 + random.nextInt(3), 0, PARTS.size())
                .mapToObj(PARTS::get)
                .collect(joining());
    for (int round = 0; round < 200; round++) {
      Piece piece =
          new Piece(
              new Owner(Owner.Kind.VIEW, text.get()),
              text.get(),
              text.get(),
              List.of(text.get()),
              List.of(),
              text.get(),
              "",
              new TreeMap<>(Map.of(text.get(), text.get())),
              List.of());
      SinkShape sink =
          new SinkShape(
              "", text.get(), "", Map.of(text.get(), text.get()), List.of(text.get()), List.of());
      Lock lock =
          Lock.of(
              new Inventory(
                  text.get(),
                  1,
                  "streaming",
                  "2.20",
                  128,
                  new TreeMap<>(Map.of(text.get(), sink)),
                  List.of(piece)));

      assertThat(Lock.parse(lock.text().replaceAll("\r\n?", "\n"))).as(lock.text()).isEqualTo(lock);
    }
  }
}
