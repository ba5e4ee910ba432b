package dev.millrace.runtime.checked;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.junit.jupiter.api.Test;

class PrecedenceTest {
  private static final List<Function<Random, Comparable<?>>> VALUES =
      List.of(
          random -> random.nextBoolean(),
          random -> random.nextInt() >> random.nextInt(32),
          random -> random.nextLong() >> random.nextInt(64),
          random -> (random.nextInt(5) - 2) * Math.pow(10, random.nextInt(600) - 300) + 0.0,
          random ->
              DecimalData.fromBigDecimal(
                  new BigDecimal(
                      new BigInteger(random.nextInt(126), random)
                          .multiply(BigInteger.valueOf(random.nextInt(3) - 1)),
                      2),
                  38,
                  2),
          random -> TimestampData.fromEpochMillis(random.nextInt(5) - 2, random.nextInt(2)),
          random ->
              StringData.fromString(
                  random
                      .ints(random.nextInt(3), 0, 4)
                      .mapToObj(index -> "\0a\u007f苹".substring(index, index + 1))
                      .collect(joining())));

  @Test
  @SuppressWarnings({"unchecked", "rawtypes"})
  void theFirstRowOfAnyOrderHasTheGreatestBytes() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 20_000; trial++) {
      List<String> directions = new ArrayList<>();
      Object[] one = new Object[1 + random.nextInt(3)];
      Object[] other = new Object[one.length];
      int expected = 0;
      for (int key = 0; key < one.length; key++) {
        Function<Random, Comparable<?>> values = VALUES.get(random.nextInt(VALUES.size()));
        one[key] = random.nextInt(5) == 0 ? null : values.apply(random);
        other[key] =
            random.nextInt(5) == 0
                ? null
                : random.nextInt(3) == 0 ? one[key] : values.apply(random);
        boolean descending = random.nextBoolean();
        boolean nullsHigh = random.nextBoolean();
        directions.add((descending ? "DESC" : "ASC") + (nullsHigh ? " NULLS HIGH" : ""));
        Comparator<Comparable> order =
            nullsHigh
                ? Comparator.nullsLast(Comparator.naturalOrder())
                : Comparator.nullsFirst(Comparator.naturalOrder());
        expected =
            expected != 0
                ? expected
                : (descending ? order.reversed() : order)
                    .compare((Comparable) one[key], (Comparable) other[key]);
      }

      assertThat(
              Integer.signum(
                  Arrays.compareUnsigned(
                      Precedence.bytes(directions, other), Precedence.bytes(directions, one))))
          .as("%s and %s by %s", Arrays.asList(one), Arrays.asList(other), directions)
          .isEqualTo(Integer.signum(expected));
    }
  }
}
