package dev.millrace.compiler.checked;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.table.api.DataTypes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of random timestamps agree with Flink's after 1970, where Flink is right. */
class DatePropertyTest {
  /** The calendar repeats after this many years, weekdays included. */
  private static final int CYCLE = 400;

  private static final Engine ENGINE = new Engine(RuntimeExecutionMode.BATCH);
  private static final List<DataTypes.Field> COLUMNS =
      List.of(DataTypes.FIELD("t", DataTypes.TIMESTAMP(9)));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "QUARTER",
        "MONTH",
        "WEEK",
        "DAY",
        "DOW",
        "ISODOW",
        "DOY",
        "HOUR",
        "MINUTE",
        "SECOND",
        "MILLISECOND",
        "MICROSECOND",
        "NANOSECOND"
      })
  void aPartIsTheSameACycleEarlier(String unit) {
    String expression = "EXTRACT(" + unit + " FROM t)";
    Engine.Compiled stock = ENGINE.compile(expression, COLUMNS);
    Engine.Compiled checked = checked(expression);

    for (LocalDateTime time : times()) {
      assertThat(List.of(at(checked, time), at(checked, time.minusYears(CYCLE))))
          .as("%s", time)
          .containsOnly(at(stock, time));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CENTURY", "DECADE", "YEAR", "QUARTER", "MONTH", "WEEK", "DAY"})
  void aTimeLiesBetweenItsFloorAndTheNextOne(String unit) {
    Engine.Compiled stock = ENGINE.compile("FLOOR(t TO " + unit + ")", COLUMNS);
    Engine.Compiled floor = checked("FLOOR(t TO " + unit + ")");
    Engine.Compiled ceiling = checked("CEIL(t TO " + unit + ")");

    for (LocalDateTime time : times()) {
      LocalDateTime start = (LocalDateTime) at(stock, time);
      LocalDateTime end = (LocalDateTime) at(ceiling, time);

      assertThat(at(floor, time.minusYears(CYCLE))).isEqualTo(start.minusYears(CYCLE));
      assertThat(at(ceiling, start)).isEqualTo(start);
      assertThat(at(stock, end)).isEqualTo(end);
      assertThat(at(stock, end.minusNanos(1))).isEqualTo(start);
    }
  }

  private static Engine.Compiled checked(String expression) {
    return ENGINE.compile(ENGINE.rewrite(expression, COLUMNS), COLUMNS);
  }

  private static Object at(Engine.Compiled code, LocalDateTime time) {
    return code.apply(List.of(time));
  }

  private static List<LocalDateTime> times() {
    Random random = new Random(1);
    LocalDateTime first = LocalDateTime.of(2002, 1, 1, 0, 0);
    return random
        .longs(500, 0, Duration.ofDays(100_000).toNanos())
        .mapToObj(first::plusNanos)
        .toList();
  }
}
