package dev.millrace.compiler.diagram;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A box with its text broken into lines, which settles its size. */
final class Face {
  private static final double PADDING = 10;
  private static final double WIDEST_TYPE = 125;
  private static final double WIDEST_TAG = 130;
  private static final double LINE = 17;
  private static final double ROW = 19;
  private static final double INDENT = 12;
  private static final double GAP = 16;
  private static final int MOST_CLAUSES = 8;
  private static final int LINES_OF_A_TITLE = 4;
  private static final int LINES_OF_A_CLAUSE = 4;

  private record Line(String word, String text, double indent) {}

  private final Box box;
  private final double badge;
  private final String tag;
  private final List<String> title;
  private final List<Line> lines = new ArrayList<>();
  private final List<Box.Column> columns = new ArrayList<>();
  private final Shape shape;
  private double inner;

  Face(Box box, Shape shape) {
    this.box = box;
    this.shape = shape;
    inner = shape.narrowest() - 2 * PADDING;
    badge = box.number().isEmpty() ? 0 : Math.max(20, Lettering.BODY.width(box.number()) + 9);
    tag = Lettering.SMALL.line(box.tag(), WIDEST_TAG);
    double beside = titleStart() - PADDING + (tag.isEmpty() ? 0 : GAP + Lettering.SMALL.width(tag));
    title = Lettering.TITLE.lines(box.title(), shape.widestText() - beside / 2, LINES_OF_A_TITLE);
    title.forEach(line -> makeRoom(beside + Lettering.TITLE.width(line)));
    int listed = box.clauses().size() > MOST_CLAUSES ? MOST_CLAUSES - 1 : box.clauses().size();
    box.clauses().subList(0, listed).forEach(this::add);
    if (listed < box.clauses().size()) {
      add(new Box.Clause("", "and " + (box.clauses().size() - listed) + " more"));
    }
    for (Box.Column column : box.columns()) {
      String type = Lettering.SMALL.line(column.type(), WIDEST_TYPE);
      String name =
          Lettering.BODY.line(column.name(), shape.widestText() - Lettering.SMALL.width(type));
      columns.add(new Box.Column(name, type));
      makeRoom(Lettering.BODY.width(name) + GAP + Lettering.SMALL.width(type));
    }
    box.marks().forEach(mark -> makeRoom(widthOf(mark)));
  }

  String id() {
    return box.id();
  }

  double width() {
    return Math.ceil(inner + 2 * PADDING);
  }

  double height() {
    return marksTop() + (box.marks().isEmpty() ? 0 : box.marks().size() * (ROW + 3) + 5);
  }

  /** The box, with its top left corner at the origin. */
  Markup drawn() {
    Markup near = Markup.of("g", "near").add(head());
    for (int index = 0; index < lines.size(); index++) {
      Line line = lines.get(index);
      Markup text = text("clause", PADDING + line.indent(), headHeight() + (index + 1) * LINE);
      if (!line.word().isEmpty()) {
        text.add(Markup.of("tspan", "word").text(line.word()));
      }
      near.add(text.text(line.text()));
    }
    if (!lines.isEmpty() && !columns.isEmpty()) {
      near.add(rectangle("rule", 0, columnsTop(), width(), 1));
    }
    for (int index = 0; index < columns.size(); index++) {
      near.add(column(index));
    }
    for (int index = 0; index < box.marks().size(); index++) {
      Box.Mark mark = box.marks().get(index);
      double top = marksTop() + index * (ROW + 3);
      near.add(
          Markup.of("g", "mark " + mark.look())
              .add(
                  rectangle("", PADDING, top, widthOf(mark), ROW).with("rx", ROW / 2),
                  text("", PADDING + 8, top + 13).text(mark.text())));
    }
    String marked =
        box.marks().stream().map(mark -> " is-" + mark.look()).reduce("", String::concat);
    return Markup.of("g", "box " + box.look() + marked)
        .with("data-id", box.id())
        .add(
            Markup.of("title").text((box.number() + " " + box.title()).strip()),
            rectangle("body", 0, 0, width(), height()).with("rx", 8),
            near,
            rectangle("edge", 0, 0, width(), height()).with("rx", 8));
  }

  /** The title alone, as large as the box allows, for when the rest is too small to read. */
  Markup distant() {
    String name = (box.number() + " " + box.title()).strip();
    for (double size = shape.distantSize(); ; size -= 2) {
      Lettering type = new Lettering(size);
      int most = (int) Math.max(1, (height() - 4) / (1.3 * size));
      List<String> parts = type.lines(name, width() - PADDING, most);
      boolean fits =
          1.3 * size * parts.size() <= height()
              && Stream.of(name.split("[ _]", -1))
                  .allMatch(word -> type.width(word + "_") <= width() - PADDING)
              && !parts.get(parts.size() - 1).endsWith("…");
      if (fits || size <= Lettering.TITLE.size()) {
        Markup distant = Markup.of("g", "far").with("font-size", size);
        double top = (height() - 1.2 * size * parts.size()) / 2 - 0.25 * size;
        for (int index = 0; index < parts.size(); index++) {
          distant.add(text("", width() / 2, top + 1.2 * size * (index + 1)).text(parts.get(index)));
        }
        return distant;
      }
    }
  }

  private void add(Box.Clause clause) {
    List<String> parts =
        Lettering.BODY.lines(
            clause.word() + " " + clause.text(), shape.widestText() - INDENT, LINES_OF_A_CLAUSE);
    for (int index = 0; index < parts.size(); index++) {
      String part = parts.get(index);
      String word = index == 0 && part.startsWith(clause.word()) ? clause.word() : "";
      double indent = index == 0 ? 0 : INDENT;
      lines.add(new Line(word, part.substring(word.length()), indent));
      makeRoom(indent + Lettering.BODY.width(part));
    }
  }

  private Markup head() {
    // Only its upper corners are round, unless it is all that the box has.
    String outline =
        height() == headHeight()
            ? "M0 8q0-8 8-8H%1$s q8 0 8 8V%3$s q0 8-8 8H8q-8 0-8-8z"
            : "M0 8q0-8 8-8H%1$s q8 0 8 8V%2$s H0z";
    Markup head =
        Markup.of("g")
            .add(
                Markup.of("path", "head")
                    .with(
                        "d",
                        outline.formatted(
                            Markup.number(width() - 8),
                            Markup.number(headHeight()),
                            Markup.number(headHeight() - 8))));
    if (badge > 0) {
      head.add(
          rectangle("badge", PADDING - 2, 6, badge, 20).with("rx", 10),
          text("number", PADDING - 2 + badge / 2, 20.3).text(box.number()));
    }
    for (int index = 0; index < title.size(); index++) {
      head.add(text("name", titleStart(), 21 + index * (LINE + 1)).text(title.get(index)));
    }
    return tag.isEmpty() ? head : head.add(text("tag", width() - PADDING, 20.5).text(tag));
  }

  private Markup column(int index) {
    Box.Column column = columns.get(index);
    double top = columnsTop() + 5 + index * ROW;
    Markup row =
        column.type().isEmpty()
            ? Markup.of("g", "column others")
            : Markup.of("g", "column").with("data-column", box.columns().get(index).name());
    row.add(
        rectangle("", 3, top, width() - 6, ROW).with("rx", 4),
        text("", PADDING, top + 13.5).text(column.name()));
    return column.type().isEmpty()
        ? row
        : row.add(text("type", width() - PADDING, top + 13.5).text(column.type()));
  }

  private void makeRoom(double width) {
    inner = Math.max(inner, width);
  }

  private double titleStart() {
    return PADDING + (badge > 0 ? badge + 5 : 0);
  }

  private double headHeight() {
    return 14 + title.size() * (LINE + 1);
  }

  private double columnsTop() {
    return headHeight() + (lines.isEmpty() ? 0 : lines.size() * LINE + 9);
  }

  private double marksTop() {
    return columnsTop()
        + (!columns.isEmpty()
            ? columns.size() * ROW + 9
            : lines.isEmpty() && !box.marks().isEmpty() ? 8 : 0);
  }

  private static double widthOf(Box.Mark mark) {
    return Lettering.SMALL.width(mark.text()) + 16;
  }

  private static Markup text(String look, double x, double y) {
    return Markup.of("text", look).with("x", x).with("y", y);
  }

  private static Markup rectangle(String look, double x, double y, double width, double height) {
    return Markup.of("rect", look)
        .with("x", x)
        .with("y", y)
        .with("width", width)
        .with("height", height);
  }
}
