package dev.millrace.compiler.diagram;

import static dev.millrace.compiler.diagram.Markup.number;

import dev.millrace.compiler.diagram.Placement.Point;
import java.util.List;
import java.util.regex.Pattern;

/** Boxes and arrows that have been laid out. */
public final class Diagram {
  /** The room that a page usually has for a diagram. */
  private static final Point WINDOW = new Point(1040, 780);

  private static final int MOST_READ_AT_ONCE = 40;
  private static final double BEND = 8;
  private static final double TIP = 7;
  private static final Pattern TWO_COLOURS = Pattern.compile("light-dark\\((#\\w+), (#\\w+)\\)");

  private final String title;
  private final List<Face> faces;
  private final List<Arrow> arrows;
  private final Placement placement;

  private Diagram(String title, List<Box> boxes, List<Arrow> arrows, Shape usual) {
    Shape shape = boxes.size() > MOST_READ_AT_ONCE ? usual.roomy() : usual;
    this.title = title;
    this.faces = boxes.stream().map(box -> new Face(box, shape)).toList();
    this.arrows = arrows;
    this.placement = Placement.of(faces, arrows, shape);
  }

  public static Diagram downwards(String title, List<Box> boxes, List<Arrow> arrows) {
    return new Diagram(title, boxes, arrows, Shape.DOWN);
  }

  /** From left to right, unless downwards it fits a window much better. */
  public static Diagram fitted(String title, List<Box> boxes, List<Arrow> arrows) {
    Diagram across = new Diagram(title, boxes, arrows, Shape.ACROSS);
    Diagram down = downwards(title, boxes, arrows);
    return down.scaleInWindow() > 1.25 * across.scaleInWindow() ? down : across;
  }

  /** The colours and letters, for a page that holds diagrams. */
  public static String style() {
    return Assets.text(Diagram.class, "diagram.css");
  }

  /** For a page that has the {@link #style}. */
  public Markup element() {
    return svg().with("role", "group").with("aria-label", title).add(scene(true));
  }

  /** A file of its own. A program that knows no dark mode finds plain light colours in it. */
  public String file() {
    String dark = String.join("\n", style().lines().filter(TWO_COLOURS.asPredicate()).toList());
    String style =
        TWO_COLOURS.matcher(style()).replaceAll("$1")
            + "@media (prefers-color-scheme: dark) {\n"
            + TWO_COLOURS.matcher(dark).replaceAll("$2")
            + "\n}\n";
    Markup paper =
        Markup.of("rect", "paper").with("width", "100%").with("height", "100%").with("rx", 10);
    return svg()
            .with("width", placement.width())
            .with("height", placement.height())
            .add(Markup.of("title").text(title), Markup.code("style", style), paper, scene(false))
            .toString()
            .replace("<g ", "\n<g ")
        + "\n";
  }

  private double scaleInWindow() {
    return Math.min(1, Math.min(WINDOW.x() / placement.width(), WINDOW.y() / placement.height()));
  }

  private Markup svg() {
    return Markup.of("svg", "diagram")
        .with("xmlns", "http://www.w3.org/2000/svg")
        .with("viewBox", "0 0 " + number(placement.width()) + " " + number(placement.height()));
  }

  private Markup scene(boolean zooms) {
    Markup scene = Markup.of("g", "scene");
    for (int index = 0; index < arrows.size(); index++) {
      scene.add(drawn(arrows.get(index), placement.routes().get(index)));
    }
    for (int index = 0; index < faces.size(); index++) {
      Face face = faces.get(index);
      Markup box =
          face.drawn().with("transform", "translate(" + at(placement.corners().get(index)) + ")");
      scene.add(zooms ? box.add(face.distant()) : box);
    }
    return scene;
  }

  private static Markup drawn(Arrow arrow, Placement.Route route) {
    List<Point> points = route.points();
    Point end = points.get(points.size() - 1);
    Point base = towards(end, points.get(points.size() - 2), TIP);
    StringBuilder line = new StringBuilder("M" + at(points.get(0)));
    for (int index = 1; index < points.size() - 1; index++) {
      Point corner = points.get(index);
      line.append("L" + at(towards(corner, points.get(index - 1), BEND)))
          .append("Q" + at(corner) + " " + at(towards(corner, points.get(index + 1), BEND)));
    }
    double across = (end.y() - base.y()) * 0.6;
    double along = (end.x() - base.x()) * 0.6;
    String tip =
        "M%sL%sL%sz"
            .formatted(
                at(end),
                at(new Point(base.x() + across, base.y() - along)),
                at(new Point(base.x() - across, base.y() + along)));
    Markup drawn =
        Markup.of("g", arrow.isDashed() ? "arrow dashed" : "arrow")
            .with("data-from", arrow.from())
            .with("data-to", arrow.to())
            .add(
                Markup.of("path", "line").with("d", line + "L" + at(base)),
                Markup.of("path", "tip").with("d", tip));
    return arrow.label().isEmpty() ? drawn : drawn.add(label(arrow, route.label()));
  }

  private static Markup label(Arrow arrow, Point corner) {
    double width = Placement.labelWidth(arrow);
    return Markup.of("g", "label")
        .with("transform", "translate(" + at(corner) + ")")
        .add(
            Markup.of("rect")
                .with("width", width)
                .with("height", Placement.LABEL_HEIGHT)
                .with("rx", 4),
            Markup.of("text").with("x", width / 2).with("y", 11.5).text(arrow.label()));
  }

  /** At most half of the way, so that two bends never overlap. */
  private static Point towards(Point from, Point to, double distance) {
    double share = Math.min(0.5, distance / Math.hypot(to.x() - from.x(), to.y() - from.y()));
    return new Point(
        from.x() + share * (to.x() - from.x()), from.y() + share * (to.y() - from.y()));
  }

  private static String at(Point point) {
    return number(point.x()) + " " + number(point.y());
  }
}
