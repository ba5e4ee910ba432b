package dev.millrace.compiler.diagram;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Monospaced text of one size. Its widths are upper bounds for whatever font a browser picks. */
record Lettering(double size) {
  static final Lettering TITLE = new Lettering(14);
  static final Lettering BODY = new Lettering(12);
  static final Lettering SMALL = new Lettering(10.5);

  private static final Pattern CHARACTER = Pattern.compile("\\X");

  /** Words, the parts of a name or a path, and characters. Each is broken only if it must be. */
  private static final List<Pattern> PIECES =
      List.of(Pattern.compile("[^ ]+ ?"), Pattern.compile("[^_./]*[_./]+ ?|[^_./]+"), CHARACTER);

  private static final String ELLIPSIS = "…";

  double width(String text) {
    return size * text.stripTrailing().codePoints().mapToDouble(Lettering::ems).sum();
  }

  /** Breaks text into lines. What the last has no room for becomes an ellipsis. */
  List<String> lines(String text, double width, int most) {
    List<String> lines = new ArrayList<>();
    String line = "";
    for (String piece : pieces(text.strip().replaceAll("\\s+", " "), width, 0)) {
      if (!line.isEmpty() && width(line + piece) > width) {
        if (lines.size() + 1 == most) {
          line = cut(line + piece, width);
          break;
        }
        lines.add(line.stripTrailing());
        line = "";
      }
      line += piece;
    }
    lines.add(line);
    return lines;
  }

  String line(String text, double width) {
    return lines(text, width, 1).get(0);
  }

  private List<String> pieces(String text, double width, int level) {
    if (level == PIECES.size() || width(text) <= width) {
      return List.of(text);
    }
    return matches(PIECES.get(level), text).stream()
        .flatMap(piece -> pieces(piece, width, level + 1).stream())
        .toList();
  }

  private String cut(String text, double width) {
    StringBuilder kept = new StringBuilder();
    for (String character : matches(CHARACTER, text)) {
      if (width(kept + character + ELLIPSIS) > width) {
        break;
      }
      kept.append(character);
    }
    return kept + ELLIPSIS;
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group).toList();
  }

  private static double ems(int character) {
    if (Character.getType(character) == Character.NON_SPACING_MARK) {
      return 0;
    }
    // Monospaced fonts have Latin, Greek and Cyrillic letters. Others come from a second font.
    if (character < 0x530) {
      return 0.62;
    }
    return Character.getType(character) == Character.OTHER_SYMBOL ? 1.4 : 1.02;
  }
}
