package dev.millrace.runtime.checked;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.utils.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Flink's functions of a pattern, for a pattern that is a literal. Flink 2.2.1 compiles a regular
 * expression for every row, and formats the same day again for each of its rows.
 */
public final class Prepared {
  private static final String DAY_LETTERS = "GuyDMLdgQqYwWEecF";
  private static final String MINUTE_LETTERS = DAY_LETTERS + "aBhKkHm";
  private static final String SECOND_LETTERS = MINUTE_LETTERS + "s";

  private Prepared() {}

  /** Flink gives {@code NULL} for any other pattern, and logs why. */
  public static boolean isRegex(String pattern) {
    try {
      var unused = Pattern.compile(pattern);
      return true;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  /** Whether a date pattern gives the same text all through a second. */
  public static boolean showsWholeSeconds(String pattern) {
    return hasOnly(SECOND_LETTERS, pattern);
  }

  private static boolean hasOnly(String letters, String pattern) {
    return pattern.replaceAll("'[^']*'", "").matches("[" + letters + "[^A-Za-z]]*");
  }

  /** {@link BuiltIn#PREPARED_DATE_FORMAT}. It remembers the texts of recent spans of time. */
  public static final class DateFormat extends CheckedFunction {
    private static final long serialVersionUID = 1L;
    private static final int REMEMBERED = 64;

    private record Span(long number, StringData text) {}

    private transient @Nullable Span @Nullable [] spans;
    private transient @Nullable TimeZone zone;
    private transient long millis;

    @Override
    public void open(FunctionContext context) {
      String pattern = call().texts().get(0);
      boolean isInstant =
          call().arguments().get(0).is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
      // A zone's offset may be any number of seconds.
      Duration span =
          isInstant || !hasOnly(MINUTE_LETTERS, pattern)
              ? Duration.ofSeconds(1)
              : hasOnly(DAY_LETTERS, pattern) ? Duration.ofDays(1) : Duration.ofMinutes(1);
      millis = span.toMillis();
      zone = isInstant ? TimeZone.getTimeZone(call().zone()) : TimeZone.getTimeZone("UTC");
      spans = new Span[REMEMBERED];
    }

    public @Nullable StringData eval(@Nullable TimestampData time, StringData pattern) {
      if (time == null) {
        return null;
      }
      long number = Math.floorDiv(time.getMillisecond(), millis);
      int place = Math.floorMod(number, REMEMBERED);
      Span span = requireNonNull(spans)[place];
      if (span == null || span.number() != number) {
        String text = DateTimeUtils.formatTimestamp(time, pattern.toString(), zone);
        span = new Span(number, StringData.fromBytes(text.getBytes(UTF_8)));
        spans[place] = span;
      }
      return span.text();
    }
  }

  /** The first text literal is the regular expression. */
  abstract static class Regex extends CheckedFunction {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Matcher matcher;

    @Override
    public void open(FunctionContext context) {
      matcher = Pattern.compile(call().texts().get(0)).matcher("");
    }

    final Matcher on(StringData text) {
      return requireNonNull(matcher).reset(text.toString());
    }
  }

  /** {@link BuiltIn#PREPARED_REGEXP_EXTRACT}. */
  public static final class Extract extends Regex {
    private static final long serialVersionUID = 1L;

    public @Nullable StringData eval(@Nullable StringData text, StringData pattern) {
      return eval(text, pattern, 0);
    }

    public @Nullable StringData eval(
        @Nullable StringData text, StringData pattern, @Nullable Integer group) {
      if (text == null || group == null) {
        return null;
      }
      Matcher found = on(text);
      return group >= 0 && group <= found.groupCount() && found.find()
          ? StringData.fromString(found.group(group))
          : null;
    }
  }

  /** {@link BuiltIn#PREPARED_REGEXP_REPLACE}. */
  public static final class Replace extends Regex {
    private static final long serialVersionUID = 1L;

    public @Nullable StringData eval(
        @Nullable StringData text, StringData pattern, @Nullable StringData replacement) {
      return text == null || replacement == null
          ? null
          : StringData.fromString(
              on(text).replaceAll(Matcher.quoteReplacement(replacement.toString())));
    }
  }
}
