package dev.millrace.compiler.diagram;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/** An element of HTML or SVG. Whatever is given to it as text stays text. */
public final class Markup {
  private static final Set<String> UNCLOSED = Set.of("meta", "link", "input", "img");

  private final String name;
  private final StringBuilder attributes = new StringBuilder();
  private final StringBuilder content = new StringBuilder();

  private Markup(String name) {
    this.name = name;
  }

  public static Markup of(String name) {
    return new Markup(name);
  }

  public static Markup of(String name, String classes) {
    return classes.isEmpty() ? of(name) : of(name).with("class", classes);
  }

  /** A script or a style sheet, whose text cannot be escaped and so must be Millrace's own. */
  public static Markup code(String name, String text) {
    Markup element = of(name);
    element.content.append(text);
    return element;
  }

  public Markup with(String attribute, String value) {
    attributes.append(' ').append(attribute).append("=\"").append(escaped(value)).append('"');
    return this;
  }

  public Markup with(String attribute, double value) {
    return with(attribute, number(value));
  }

  public Markup text(String text) {
    content.append(escaped(text));
    return this;
  }

  public Markup add(Markup... children) {
    return add(List.of(children));
  }

  /** Takes the children as they are now. */
  public Markup add(Collection<Markup> children) {
    children.forEach(content::append);
    return this;
  }

  @Override
  public String toString() {
    return "<"
        + name
        + attributes
        + ">"
        + (UNCLOSED.contains(name) ? "" : content + "</" + name + ">");
  }

  /** To a tenth, which is finer than a pixel. */
  static String number(double value) {
    long tenths = Math.round(value * 10);
    return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
  }

  private static String escaped(String text) {
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .forEach(
            character -> {
              switch (character) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                case '\r' -> escaped.append("&#13;");
                default -> escaped.appendCodePoint(fitsXml(character) ? character : 0xFFFD);
              }
            });
    return escaped.toString();
  }

  private static boolean fitsXml(int character) {
    return character < ' '
        ? character == '\n' || character == '\t'
        : Character.getType(character) != Character.SURROGATE
            && character != 0xFFFE
            && character != 0xFFFF;
  }
}
