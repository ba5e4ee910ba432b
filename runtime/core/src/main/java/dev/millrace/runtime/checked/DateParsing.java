package dev.millrace.runtime.checked;

import dev.millrace.runtime.DataException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.Function;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.jspecify.annotations.Nullable;

/**
 * The functions that read a date from text. For text that is no date, those of Flink 2.2 give the
 * nearest date, {@code NULL} or the least {@code BIGINT}, and an unknown zone is UTC to them.
 */
public abstract class DateParsing extends CheckedFunction {
  private final Memo<DatePattern> patterns = new Memo<>();
  private final Memo<ZoneId> zones = new Memo<>();

  /** Reads text by a pattern, or in the standard form without one. */
  final <T> T read(
      StringData text, @Nullable StringData pattern, StringData view, Function<DateText, T> use) {
    try {
      return use.apply(
          pattern == null
              ? standard(text.toString())
              : patterns.get(pattern.toString(), DatePattern::new).read(text.toString()));
    } catch (DateTimeException e) {
      String function = builtIn().name().substring("CHECKED_".length());
      String form = pattern == null ? "" : " as " + quoted(pattern);
      throw failure(view, function + " cannot read " + quoted(text) + form + ": " + reason(e));
    }
  }

  /**
   * As {@link #read}, with {@code NULL} for text that does not fit. A wrong pattern still stops.
   */
  final <T> @Nullable T tryToRead(
      @Nullable StringData text, @Nullable StringData pattern, Function<DateText, T> use) {
    if (text == null || pattern == null) {
      return null;
    }
    DatePattern form;
    try {
      form = patterns.get(pattern.toString(), DatePattern::new);
    } catch (DateTimeException e) {
      throw new DataException(
          builtIn() + " cannot use the pattern " + quoted(pattern) + ": " + reason(e));
    }
    try {
      return use.apply(form.read(text.toString()));
    } catch (DateTimeException e) {
      return null;
    }
  }

  private DateText standard(String text) {
    boolean isLocal =
        builtIn() == BuiltIn.CHECKED_TO_DATE || builtIn() == BuiltIn.CHECKED_TO_TIMESTAMP;
    return isLocal ? DateText.readLocal(text) : DateText.read(text);
  }

  private static String reason(DateTimeException e) {
    if (e instanceof DateTimeParseException mismatch) {
      return mismatch.getCause() == null
          ? "it does not match at character " + (mismatch.getErrorIndex() + 1)
          : String.valueOf(mismatch.getCause().getMessage());
    }
    return String.valueOf(e.getMessage());
  }

  final ZoneId zone(StringData name) {
    return zones.get(name.toString(), DateParsing::zoneNamed);
  }

  /** {@link TimeZone} knows {@code PST} and {@code GMT-8:00}, but answers GMT for the unknown. */
  private static ZoneId zoneNamed(String name) {
    TimeZone known = TimeZone.getTimeZone(name);
    return known.getID().equals("GMT") ? ZoneId.of(name) : known.toZoneId();
  }

  /** Patterns and zones are nearly always constants, but can come from the data. */
  private static final class Memo<T> implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MOST = 1_000;

    private final HashMap<String, T> known = new HashMap<>();

    T get(String name, Function<String, T> make) {
      if (known.size() > MOST) {
        known.clear();
      }
      return known.computeIfAbsent(name, make);
    }
  }

  /** {@code TO_DATE}. */
  public static final class ToDate extends DateParsing {
    public @Nullable Integer eval(@Nullable StringData text, StringData view) {
      return text == null ? null : read(text, null, view, DateText::epochDay);
    }

    public @Nullable Integer eval(
        @Nullable StringData text, @Nullable StringData pattern, StringData view) {
      return text == null || pattern == null ? null : read(text, pattern, view, DateText::epochDay);
    }
  }

  /** {@code TO_TIMESTAMP}. */
  public static final class ToTimestamp extends DateParsing {
    public @Nullable TimestampData eval(@Nullable StringData text, StringData view) {
      return text == null ? null : read(text, null, view, date -> date.timestamp(3));
    }

    public @Nullable TimestampData eval(
        @Nullable StringData text, @Nullable StringData pattern, StringData view) {
      return text == null || pattern == null
          ? null
          : read(text, pattern, view, date -> date.timestamp(3));
    }
  }

  /** {@link BuiltIn#TRY_TO_DATE}. */
  public static final class TryToDate extends DateParsing {
    public @Nullable Integer eval(@Nullable StringData text, @Nullable StringData pattern) {
      return tryToRead(text, pattern, DateText::epochDay);
    }
  }

  /** {@link BuiltIn#TRY_TO_TIMESTAMP}. */
  public static final class TryToTimestamp extends DateParsing {
    public @Nullable TimestampData eval(@Nullable StringData text, @Nullable StringData pattern) {
      return tryToRead(text, pattern, date -> date.timestamp(3));
    }
  }

  /** {@code UNIX_TIMESTAMP}. */
  public static final class UnixTimestamp extends DateParsing {
    public @Nullable Long eval(@Nullable StringData text, StringData view) {
      return text == null ? null : read(text, null, view, this::seconds);
    }

    public @Nullable Long eval(
        @Nullable StringData text, @Nullable StringData pattern, StringData view) {
      return text == null || pattern == null ? null : read(text, pattern, view, this::seconds);
    }

    private long seconds(DateText date) {
      return date.instant(call().zone(), 0).toInstant().getEpochSecond();
    }
  }

  /** {@code TO_TIMESTAMP_LTZ} of text. As in Flink, its zone is UTC unless one is given. */
  public static final class ToInstant extends DateParsing {
    public @Nullable TimestampData eval(@Nullable StringData text, StringData view) {
      return text == null ? null : read(text, null, view, date -> date.instant(ZoneOffset.UTC, 3));
    }

    public @Nullable TimestampData eval(
        @Nullable StringData text, @Nullable StringData pattern, StringData view) {
      return text == null || pattern == null
          ? null
          : read(text, pattern, view, date -> date.instant(ZoneOffset.UTC, 3));
    }

    public @Nullable TimestampData eval(
        @Nullable StringData text,
        @Nullable StringData pattern,
        @Nullable StringData zone,
        StringData view) {
      return text == null || pattern == null || zone == null
          ? null
          : read(text, pattern, view, date -> date.instant(zone(zone), 3));
    }
  }

  /** {@code CONVERT_TZ}. */
  public static final class ConvertZone extends DateParsing {
    private static final DateTimeFormatter RESULT =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    public @Nullable StringData eval(
        @Nullable StringData text,
        @Nullable StringData from,
        @Nullable StringData to,
        StringData view) {
      if (text == null || from == null || to == null) {
        return null;
      }
      ZonedDateTime moved =
          read(text, null, view, date -> date.instant(zone(from), 0).toInstant().atZone(zone(to)));
      return StringData.fromString(RESULT.format(moved));
    }
  }
}
