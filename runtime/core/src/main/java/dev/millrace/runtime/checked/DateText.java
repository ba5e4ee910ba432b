package dev.millrace.runtime.checked;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import org.apache.flink.table.data.DecimalDataUtils;
import org.apache.flink.table.data.TimestampData;
import org.jspecify.annotations.Nullable;

/**
 * A date and time as some text spells it out. Reading throws {@link DateTimeException} rather than
 * adjust a field, ignore a part or fill in a guess.
 *
 * @param zone the offset or zone, if the text names one
 */
public record DateText(LocalDateTime local, @Nullable ZoneId zone) {
  private static final DateTimeFormatter TIME =
      DatePattern.strict(
          new DateTimeFormatterBuilder()
              .appendPattern("H:m[:s")
              .optionalStart()
              .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true));

  private static final DateTimeFormatter DATE_AND_TIME =
      DatePattern.strict(
          new DateTimeFormatterBuilder()
              .appendValue(ChronoField.YEAR, 4)
              .appendPattern("-M-d[[ ]['T']")
              .append(TIME)
              .appendPattern("[ ][XXX][X]"));

  private static final int NANOS_DIGITS = 9;

  /** Reads {@code 2024-03-04}, and a time and an offset after it if they are there. */
  static DateText read(String text) {
    TemporalAccessor fields = DATE_AND_TIME.parse(text.strip());
    LocalTime time = fields.query(TemporalQueries.localTime());
    return new DateText(
        LocalDate.from(fields).atTime(time == null ? LocalTime.MIDNIGHT : time),
        fields.query(TemporalQueries.zone()));
  }

  /** Reads a date or a time without a zone, for which an offset in the text would be lost. */
  static DateText readLocal(String text) {
    DateText date = read(text);
    if (date.zone != null) {
      throw new DateTimeException("it has an offset, so read it as TIMESTAMP_LTZ");
    }
    return date;
  }

  static LocalTime readTime(String text) {
    return LocalTime.parse(text.strip(), TIME);
  }

  /** The date as written. */
  int epochDay() {
    return (int) local.toLocalDate().toEpochDay();
  }

  /** The date and time as written. */
  TimestampData timestamp(int precision) {
    return TimestampData.fromLocalDateTime(truncated(precision));
  }

  /** The instant, in the text's own zone or else in the one given. */
  public TimestampData instant(ZoneId otherwise, int precision) {
    ZoneId where = zone == null ? otherwise : zone;
    List<ZoneOffset> offsets = where.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw new DateTimeException(
          "clocks in " + where + (offsets.isEmpty() ? " skip that time" : " show that time twice"));
    }
    return TimestampData.fromInstant(truncated(precision).toInstant(offsets.get(0)));
  }

  private LocalDateTime truncated(int precision) {
    int step = (int) DecimalDataUtils.power10(NANOS_DIGITS - precision);
    return local.minusNanos(local.get(ChronoField.NANO_OF_SECOND) % step);
  }
}
