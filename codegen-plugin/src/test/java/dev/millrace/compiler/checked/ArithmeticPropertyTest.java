package dev.millrace.compiler.checked;

import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getPrecision;
import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getScale;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random expressions on boundary values agree with {@link BigDecimal}, or stop for a reason. */
class ArithmeticPropertyTest {
  private static final int EXPRESSIONS = 100;
  private static final int ROWS = 60;

  private static final List<DataType> TYPES =
      List.of(
          DataTypes.TINYINT(),
          DataTypes.SMALLINT(),
          DataTypes.INT(),
          DataTypes.INT(),
          DataTypes.BIGINT(),
          DataTypes.DECIMAL(7, 2),
          DataTypes.DECIMAL(18, 0),
          DataTypes.DECIMAL(20, 10),
          DataTypes.DECIMAL(38, 0),
          DataTypes.DECIMAL(38, 18),
          DataTypes.DECIMAL(38, 36));

  private static final List<DataTypes.Field> COLUMNS =
      IntStream.range(0, TYPES.size())
          .mapToObj(i -> DataTypes.FIELD("c" + i, TYPES.get(i)))
          .toList();

  private static final List<String> LITERALS =
      List.of(
          "0", "1", "-1", "2", "7", "1000000", "2147483647", "9223372036854775807", "0.001", "1.5");

  private static final Engine ENGINE = new Engine(RuntimeExecutionMode.BATCH);

  /**
   * An expression, its type once rewritten, and its value for a row, which throws if it has none.
   */
  private record Term(String sql, LogicalType type, Function<List<BigDecimal>, BigDecimal> value) {}

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void agreesWithBigDecimalOrStops(long seed) {
    Random random = new Random(seed);
    int agreed = 0;
    int stopped = 0;
    for (int i = 0; i < EXPRESSIONS; i++) {
      Term term = term(random, 1 + random.nextInt(3));
      Engine.Compiled code = ENGINE.compile(ENGINE.rewrite(term.sql(), COLUMNS), COLUMNS);
      for (int j = 0; j < ROWS; j++) {
        List<BigDecimal> row =
            TYPES.stream().map(type -> value(random, type.getLogicalType())).toList();
        String expected = outcome(() -> term.value().apply(row), ArithmeticException.class);

        assertThat(outcome(() -> code.apply(external(row)), DataException.class))
            .as("%s on %s", term.sql(), row)
            .isEqualTo(expected);
        if (expected.equals("stops")) {
          stopped++;
        } else {
          agreed++;
        }
      }
    }
    assertThat(List.of(agreed, stopped)).allMatch(count -> count > EXPRESSIONS * ROWS / 10);
  }

  private static String outcome(Supplier<Object> work, Class<? extends RuntimeException> stop) {
    try {
      return new BigDecimal(work.get().toString()).stripTrailingZeros().toPlainString();
    } catch (RuntimeException e) {
      return stop.isInstance(e) ? "stops" : e.toString();
    }
  }

  private static Term term(Random random, int depth) {
    if (depth == 0) {
      if (random.nextInt(4) == 0) {
        String literal = pick(random, LITERALS);
        return typed(literal, row -> new BigDecimal(literal));
      }
      int column = random.nextInt(TYPES.size());
      return new Term("c" + column, TYPES.get(column).getLogicalType(), row -> row.get(column));
    }
    Term a = term(random, depth - 1);
    Term b = term(random, random.nextInt(depth));
    return switch (random.nextInt(12)) {
      case 0, 1 -> binary(a, "+", b, BigDecimal::add);
      case 2 -> binary(a, "-", b, BigDecimal::subtract);
      case 3, 4 -> binary(a, "*", b, BigDecimal::multiply);
      case 5 -> binary(a, "/", b, (x, y) -> x.divide(y, 100, RoundingMode.DOWN));
      case 6 -> binary(a, "%", b, BigDecimal::remainder);
      case 7 -> typed("-(" + a.sql() + ")", a.value().andThen(BigDecimal::negate));
      case 8 -> typed("ABS(" + a.sql() + ")", a.value().andThen(BigDecimal::abs));
      case 9 -> {
        int digits = random.nextInt(7) - 3;
        yield typed(
            "ROUND(" + a.sql() + ", " + digits + ")",
            a.value().andThen(x -> x.setScale(digits, RoundingMode.HALF_UP)));
      }
      case 10 -> {
        // Either branch is kept whole, or the job stops.
        String sql = "CASE WHEN c0 > 0 THEN " + a.sql() + " ELSE " + b.sql() + " END";
        Term choice = typed(sql, row -> (row.get(0).signum() > 0 ? a : b).value().apply(row));
        assertThat(getScale(choice.type()))
            .as(sql)
            .isEqualTo(Math.max(getScale(a.type()), getScale(b.type())));
        yield choice;
      }
      default -> typed("CAST(" + a.sql() + " AS " + pick(random, TYPES) + ")", a.value());
    };
  }

  private static Term binary(Term a, String symbol, Term b, BinaryOperator<BigDecimal> operation) {
    return typed(
        "(" + a.sql() + " " + symbol + " " + b.sql() + ")",
        row -> operation.apply(a.value().apply(row), b.value().apply(row)));
  }

  /** Takes the type from Flink, and rounds the exact value to it. */
  private static Term typed(String sql, Function<List<BigDecimal>, BigDecimal> exact) {
    LogicalType type = ENGINE.type(ENGINE.rewrite(sql, COLUMNS), COLUMNS).getLogicalType();
    RoundingMode rounding = type instanceof DecimalType ? RoundingMode.HALF_UP : RoundingMode.DOWN;
    return new Term(
        sql,
        type,
        row -> {
          BigDecimal value = exact.apply(row).setScale(getScale(type), rounding);
          if (value.compareTo(least(type)) < 0 || value.compareTo(most(type)) > 0) {
            throw new ArithmeticException("overflow");
          }
          return value;
        });
  }

  private static BigDecimal value(Random random, LogicalType type) {
    BigDecimal most = most(type);
    return switch (random.nextInt(8)) {
      case 0 -> most;
      case 1 -> least(type);
      case 2 -> BigDecimal.valueOf(random.nextInt(3) - 1);
      case 3 -> most.ulp();
      default -> {
        int bits = 1 + random.nextInt(most.unscaledValue().bitLength() - 1);
        BigDecimal size = new BigDecimal(new BigInteger(bits, random), most.scale());
        yield random.nextBoolean() ? size : size.negate();
      }
    };
  }

  private static BigDecimal most(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case TINYINT -> BigDecimal.valueOf(Byte.MAX_VALUE);
      case SMALLINT -> BigDecimal.valueOf(Short.MAX_VALUE);
      case INTEGER -> BigDecimal.valueOf(Integer.MAX_VALUE);
      case BIGINT -> BigDecimal.valueOf(Long.MAX_VALUE);
      default -> new BigDecimal("9".repeat(getPrecision(type))).movePointLeft(getScale(type));
    };
  }

  private static BigDecimal least(LogicalType type) {
    return type instanceof DecimalType
        ? most(type).negate()
        : most(type).negate().subtract(BigDecimal.ONE);
  }

  private static List<Object> external(List<BigDecimal> row) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      BigDecimal value = row.get(i);
      values.add(
          switch (TYPES.get(i).getLogicalType().getTypeRoot()) {
            case TINYINT -> value.byteValueExact();
            case SMALLINT -> value.shortValueExact();
            case INTEGER -> value.intValueExact();
            case BIGINT -> value.longValueExact();
            default -> value;
          });
    }
    return values;
  }

  private static <T> T pick(Random random, List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
