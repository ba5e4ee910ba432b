package dev.millrace.compiler.diagram;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Diagrams of any shape, with text in many scripts and of any length. */
public record RandomDiagrams(Random random) {
  private static final List<String> PIECES =
      List.of(
          "a",
          "W",
          "_",
          " ",
          "\n",
          "order",
          "MMMMMMMM",
          "金额",
          "ひらがな",
          "한글",
          "ＷＩＤＥ",
          "é",
          "e\u0301",
          "Жук",
          "اسم",
          "🍎",
          "<",
          "&",
          "\"",
          "]]>",
          "\u0001",
          "\uD800",
          "—",
          "…");

  public Diagram next() {
    List<Box> boxes = some(14, this::box);
    List<Arrow> arrows = new ArrayList<>();
    for (int to = 1; to < boxes.size(); to++) {
      for (int input = random.nextInt(4); input > 0; input--) {
        arrows.add(
            new Arrow(
                "box" + random.nextInt(to),
                "box" + to,
                random.nextInt(4) == 0 ? "left" : "",
                random.nextBoolean()));
      }
    }
    return random.nextBoolean()
        ? Diagram.fitted(text(), boxes, arrows)
        : Diagram.downwards(text(), boxes, arrows);
  }

  String text() {
    return String.join(
        "",
        some(random.nextInt(5) == 0 ? 80 : 6, unused -> PIECES.get(random.nextInt(PIECES.size()))));
  }

  private Box box(int index) {
    return new Box(
        "box" + index,
        "view",
        random.nextBoolean() ? "" : Integer.toString(random.nextInt(2000)),
        text(),
        random.nextBoolean() ? "" : "source",
        random.nextBoolean() ? List.of() : some(10, unused -> new Box.Clause(text(), text())),
        random.nextBoolean() ? List.of() : some(4, unused -> new Box.Column(text(), text())),
        random.nextBoolean() ? List.of() : some(2, unused -> new Box.Mark("grows", "it grows")));
  }

  private <T> List<T> some(int most, IntFunction<T> maker) {
    return IntStream.range(0, 1 + random.nextInt(most)).mapToObj(maker).toList();
  }
}
