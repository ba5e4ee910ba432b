package dev.millrace.runtime.explain;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.util.TimeUtils;

/** Small turns of English. */
public final class Words {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

  private Words() {}

  /** Such as "1,200 rows". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** With escapes for line breaks, and for whatever else a terminal would obey. */
  public static String oneLine(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
  }

  /** Such as "1, 2 and 3". */
  static String list(List<?> items) {
    List<String> all = items.stream().map(String::valueOf).toList();
    int last = all.size() - 1;
    return last < 1
        ? String.join("", all)
        : String.join(", ", all.subList(0, last)) + " and " + all.get(last);
  }

  static String millis(long millis) {
    return millis == 0
        ? "0 s"
        : (millis < 0 ? "-" : "")
            + TimeUtils.formatWithHighestUnit(Duration.ofMillis(Math.abs(millis)));
  }

  private static String escape(char unprintable) {
    return switch (unprintable) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u%04x".formatted((int) unprintable);
    };
  }
}
