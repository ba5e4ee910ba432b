package dev.millrace.compiler.importing.script;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserUtil;

/** Reads SQL's intervals, and writes a spec's durations. */
final class Durations {
  private static final List<Map.Entry<String, Duration>> UNITS =
      List.of(
          Map.entry("d", Duration.ofDays(1)),
          Map.entry("h", Duration.ofHours(1)),
          Map.entry(" min", Duration.ofMinutes(1)),
          Map.entry("s", Duration.ofSeconds(1)));

  private Durations() {}

  /** The length of a literal interval of days or less. */
  static Optional<Duration> of(SqlNode node) {
    if (node instanceof SqlIntervalLiteral literal) {
      SqlIntervalLiteral.IntervalValue value =
          literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
      if (!value.getIntervalQualifier().isYearMonth()) {
        return Optional.of(
            Duration.ofMillis(value.getSign() * SqlParserUtil.intervalToMillis(value)));
      }
    }
    return Optional.empty();
  }

  /** In the largest unit that holds it whole. */
  static String text(Duration duration) {
    long millis = duration.toMillis();
    return millis == 0
        ? "0s"
        : UNITS.stream()
            .filter(unit -> millis % unit.getValue().toMillis() == 0)
            .map(unit -> millis / unit.getValue().toMillis() + unit.getKey())
            .findFirst()
            .orElse(millis + "ms");
  }
}
