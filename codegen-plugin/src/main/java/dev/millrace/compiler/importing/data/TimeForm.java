package dev.millrace.compiler.importing.data;

import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.ValueParser;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.TimestampType;

/**
 * One way to write dates or times.
 *
 * @param pattern nothing for the forms that need no option
 * @param local reads the values that have no offset
 */
record TimeForm(Kind kind, String pattern, ValueParser local, ValueParser zoned) {
  /** A table has one pattern for each. */
  enum Kind {
    DATE("date-format"),
    TIMESTAMP("timestamp-format"),
    TIME("");

    final String option;

    Kind(String option) {
      this.option = option;
    }
  }

  /** Which of two numbers before the year is the day. */
  enum Order {
    DAY_FIRST,
    MONTH_FIRST,
    PLAIN
  }

  private static final List<String> DATES =
      List.of(
          "dd/MM/yyyy",
          "MM/dd/yyyy",
          "dd.MM.yyyy",
          "MM.dd.yyyy",
          "dd-MM-yyyy",
          "MM-dd-yyyy",
          "dd MMM yyyy",
          "dd-MMM-yyyy",
          "MMM dd, yyyy",
          "MMM dd yyyy",
          "dd MMMM yyyy",
          "MMMM dd, yyyy");

  private static final List<String> TIMES =
      List.of(
          " HH:mm",
          " HH:mm:ss",
          " HH:mm[:ss]",
          " HH:mm:ss[.SSS]",
          ", HH:mm[:ss]",
          " hh:mm[:ss] a",
          ", hh:mm[:ss] a",
          " HH:mm[:ss] XXX");

  /** As in web servers' logs and in mail. Names of zones other than GMT are ambiguous. */
  private static final List<String> OTHER_TIMESTAMPS =
      List.of(
          "dd/MMM/yyyy:HH:mm:ss Z",
          "EEE, dd MMM yyyy HH:mm:ss Z",
          "EEE, dd MMM yyyy HH:mm:ss O",
          "EEE MMM dd HH:mm:ss Z yyyy");

  /** The forms to try, the likelier first. A pattern that the user gave is the only one. */
  static List<TimeForm> all(Spelling spelling, boolean triesPatterns) {
    List<String> dates = new ArrayList<>(List.of(""));
    List<String> timestamps = new ArrayList<>(List.of(""));
    if (triesPatterns) {
      dates.addAll(DATES);
      DATES.forEach(date -> TIMES.forEach(time -> timestamps.add(date + time)));
      timestamps.addAll(OTHER_TIMESTAMPS);
    }
    List<TimeForm> forms = new ArrayList<>();
    String date = spelling.datePattern();
    String timestamp = spelling.timestampPattern();
    (date == null ? dates : List.of(date))
        .forEach(pattern -> forms.add(of(Kind.DATE, pattern, new DateType(), spelling)));
    (timestamp == null ? timestamps : List.of(timestamp))
        .forEach(pattern -> forms.add(of(Kind.TIMESTAMP, pattern, new TimestampType(9), spelling)));
    forms.add(of(Kind.TIME, "", new TimeType(3), spelling));
    return forms;
  }

  private static TimeForm of(Kind kind, String pattern, LogicalType type, Spelling table) {
    Spelling spelling = pattern.isEmpty() ? table.withoutOptions() : table.withPattern(pattern);
    return new TimeForm(
        kind,
        pattern,
        new ValueParser(type, spelling),
        new ValueParser(new LocalZonedTimestampType(9), spelling));
  }

  Order order() {
    if (pattern.matches("dd.MM\\W.*")) {
      return Order.DAY_FIRST;
    }
    return pattern.matches("MM\\Wdd.*") ? Order.MONTH_FIRST : Order.PLAIN;
  }
}
