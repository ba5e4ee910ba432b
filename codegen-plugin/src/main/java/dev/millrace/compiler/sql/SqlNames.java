package dev.millrace.compiler.sql;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Sql;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;

/** Writes names into SQL, in backticks only where they need them. */
public final class SqlNames {
  private static final SqlAbstractParserImpl.Metadata WORDS =
      SqlParser.create("", SqlParser.config().withParserFactory(FlinkSqlParserImpl.FACTORY))
          .getMetadata();

  /** Functions that are called without parentheses, and are no keywords. */
  private static final Set<String> BARE_FUNCTIONS = Set.of("PI", "CURRENT_DATABASE");

  private SqlNames() {}

  public static String quote(String name) {
    return needsQuotes(name) ? Sql.quote(name) : name;
  }

  public static boolean needsQuotes(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    return !name.matches("[A-Za-z_][A-Za-z0-9_]*")
        || WORDS.isKeyword(upper)
        || BARE_FUNCTIONS.contains(upper);
  }

  public static String list(Stream<String> names) {
    return names.map(SqlNames::quote).collect(joining(", "));
  }

  /** An interval literal, in the largest unit that holds the duration whole. */
  public static String interval(Duration duration) {
    long millis = duration.toMillis();
    for (ChronoUnit unit :
        List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)) {
      long count = millis / unit.getDuration().toMillis();
      if (count * unit.getDuration().toMillis() == millis
          && (Math.abs(count) < 100 || unit == ChronoUnit.DAYS)) {
        String name = unit.name().substring(0, unit.name().length() - 1);
        return "INTERVAL '" + count + "' " + name + (Math.abs(count) < 100 ? "" : "(5)");
      }
    }
    // Flink allows more than two digits in the first field only if that is DAY.
    Duration size = duration.abs();
    return String.format(
        Locale.ROOT,
        "INTERVAL '%s%d %02d:%02d:%02d.%03d' DAY(5) TO SECOND(3)",
        duration.isNegative() ? "-" : "",
        size.toDays(),
        size.toHoursPart(),
        size.toMinutesPart(),
        size.toSecondsPart(),
        size.toMillisPart());
  }
}
