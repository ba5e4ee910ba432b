package dev.millrace.compiler.random;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of value. Whole numbers of every width are one kind, and decimals have two places. */
enum Type {
  WHOLE("BIGINT"),
  DECIMAL("DECIMAL(38, 2)"),
  DOUBLE("DOUBLE"),
  TEXT("VARCHAR"),
  BOOLEAN("BOOLEAN"),
  DATE("DATE"),
  TIMESTAMP("TIMESTAMP"),
  /** DuckDB has it as the local time in the spec's zone, whose clocks do not change meanwhile. */
  INSTANT("TIMESTAMP"),
  ARRAY("BIGINT[]");

  private static final LocalDateTime EPOCH = LocalDateTime.of(2024, 2, 29, 23, 59);
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /** The type in DuckDB. */
  final String sql;

  Type(String sql) {
    this.sql = sql;
  }

  /** A time this many seconds into the tables, which run over the end of a month. */
  static String time(int seconds) {
    return EPOCH.plusSeconds(seconds).format(SECONDS);
  }

  /** The same time as files give an instant. */
  static String inUtc(String time, ZoneId zone) {
    return LocalDateTime.parse(time, SECONDS)
            .atZone(zone)
            .withZoneSameInstant(ZoneOffset.UTC)
            .format(SECONDS)
        + "Z";
  }

  /** One of few values, so that rows often match. */
  Object draw(Dice dice) {
    return switch (this) {
      case WHOLE -> dice.between(-3, 9);
      case DECIMAL -> BigDecimal.valueOf(dice.between(-6, 20) * 35L, 2);
      case DOUBLE -> dice.between(-4, 12) / 2.0;
      case TEXT -> dice.oneOf("", "a", "ab", "Ab", "b ", "é", "7", "a long one", "a long two");
      case BOOLEAN -> dice.chance(50);
      case DATE -> EPOCH.toLocalDate().plusDays(dice.between(-2, 2) * 15L).toString();
      case TIMESTAMP, INSTANT -> time(dice.between(0, 120));
      case ARRAY ->
          Stream.generate(() -> dice.chance(15) ? null : WHOLE.draw(dice))
              .limit(dice.between(0, 3))
              .toList();
    };
  }

  Term literal(Object value) {
    String text = String.valueOf(value);
    return switch (this) {
      case WHOLE, DECIMAL, BOOLEAN -> constant(text, text);
      case DOUBLE -> constant(text + "E0", text + "E0");
      case TEXT -> constant("'" + text + "'", "'" + text + "'");
      case DATE, TIMESTAMP -> constant(this + " '" + text + "'", this + " '" + text + "'");
      case INSTANT ->
          constant(
              "CAST(TIMESTAMP '" + text + "' AS TIMESTAMP_LTZ(3))", "TIMESTAMP '" + text + "'");
      case ARRAY -> constant("ARRAY" + text, text);
    };
  }

  private Term constant(String spec, String sql) {
    return new Term(this, spec, sql, true);
  }
}
