package dev.millrace.runtime.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The parts of a description such as {@code Rank(partitionBy=[a, b], orderBy=[c DESC])}, whose
 * {@linkplain Literals literals} are masked.
 */
record Terms(String name, Map<String, String> values) {
  /** An entry of a {@code select}: an expression, and the name of its column. */
  record Item(String expression, String name) {
    static Item of(String entry) {
      List<String> parts = split(entry, " AS ");
      String name = parts.get(parts.size() - 1);
      return new Item(
          parts.size() == 1 ? entry : String.join(" AS ", parts.subList(0, parts.size() - 1)),
          name);
    }
  }

  static Terms of(String description) {
    int open = description.indexOf('(');
    return open < 0 || !description.endsWith(")")
        ? new Terms(description, Map.of())
        : of(description.substring(0, open), inside(description.substring(open)));
  }

  static Terms of(String name, String list) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String term : split(list, ", ")) {
      int equals = term.indexOf('=');
      if (equals > 0) {
        String value = term.substring(equals + 1);
        values.putIfAbsent(
            term.substring(0, equals), value.startsWith("[") ? inside(value) : value);
      }
    }
    return new Terms(name, values);
  }

  /** Empty if there is no such term. */
  String get(String key) {
    return values.getOrDefault(key, "");
  }

  boolean isTrue(String key) {
    return get(key).equals("true");
  }

  List<String> list(String key) {
    return split(get(key), ", ");
  }

  List<Item> items(String key) {
    return list(key).stream().map(Item::of).toList();
  }

  /** At each separator that is in no brackets. */
  static List<String> split(String text, String separator) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      if (depth == 0 && at >= start && text.startsWith(separator, at)) {
        parts.add(text.substring(start, at));
        start = at + separator.length();
      }
      depth += nesting(text.charAt(at));
    }
    if (!text.isEmpty()) {
      parts.add(text.substring(start));
    }
    return parts;
  }

  /** Where the bracket closes that opens at an offset, or -1. A range may mix the two kinds. */
  static int closing(String text, int open) {
    int depth = 0;
    for (int at = open; at < text.length(); at++) {
      depth += nesting(text.charAt(at));
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }

  /** Without parentheses around the whole. */
  static String bare(String text) {
    return text.startsWith("(") && closing(text, 0) == text.length() - 1
        ? bare(inside(text))
        : text;
  }

  /** The conditions that all have to hold. */
  static List<String> conjuncts(String condition) {
    List<String> parts = split(bare(condition), " AND ");
    return parts.size() == 1
        ? List.of(condition)
        : parts.stream().flatMap(part -> conjuncts(part).stream()).toList();
  }

  /** Without its first and last character. */
  static String inside(String bracketed) {
    return bracketed.length() < 2 ? "" : bracketed.substring(1, bracketed.length() - 1);
  }

  private static int nesting(char next) {
    return "([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0;
  }
}
