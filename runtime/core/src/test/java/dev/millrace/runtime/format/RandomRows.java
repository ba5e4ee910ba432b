package dev.millrace.runtime.format;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.Row;
import org.apache.flink.types.variant.Variant;

/** Types and values from a seed, rich in whatever means something to a format. */
public final class RandomRows {
  static final List<String> SIMPLE_TYPES =
      List.of(
          "STRING",
          "VARCHAR(3)",
          "CHAR(2)",
          "BOOLEAN",
          "BYTES",
          "BINARY(2)",
          "TINYINT",
          "SMALLINT",
          "INT",
          "BIGINT",
          "FLOAT",
          "DOUBLE",
          "DECIMAL(5, 2)",
          "DECIMAL(18, 18)",
          "DECIMAL(38, 0)",
          "DECIMAL(38, 10)",
          "DATE",
          "TIME(0)",
          "TIME(3)",
          "TIMESTAMP(0)",
          "TIMESTAMP(9)",
          "TIMESTAMP_LTZ(3)",
          "TIMESTAMP_LTZ(9)");

  private static final List<String> RARE_TYPES =
      List.of("INTERVAL YEAR TO MONTH", "INTERVAL DAY TO SECOND(3)", "VARIANT");
  private static final List<String> KEY_TYPES = List.of("STRING", "INT", "DATE", "DECIMAL(5, 2)");
  private static final List<String> PIECES =
      List.of(
          "a", "c0", "c1", "1", "n", "N", "null", " ", "\t", "\u00A0", "\n", "\r", "\r\n", ",", ";",
          "|", "\"", "'", "\\", "\\N", "#", "=", "-", "[", "]", "{", "}", "\0", "\uFEFF", "é", "李",
          "🏿", "🏾");

  private final Random random;

  public RandomRows(long seed) {
    this.random = new Random(seed);
  }

  /** One to four columns. */
  public DataType rowType() {
    return Reading.row(fields(2));
  }

  private String fields(int depth) {
    return IntStream.rangeClosed(0, random.nextInt(4))
        .mapToObj(i -> "c" + i + " " + type(depth))
        .collect(joining(", "));
  }

  private String type(int depth) {
    String type =
        switch (random.nextInt(depth == 0 ? 4 : 0, 14)) {
          case 0 -> "ARRAY<" + type(depth - 1) + ">";
          case 1 -> "MAP<" + any(KEY_TYPES) + ", " + type(depth - 1) + ">";
          case 2 -> "ROW<" + fields(depth - 1) + ">";
          case 3 -> "MULTISET<" + any(KEY_TYPES) + ">";
          case 4 -> any(RARE_TYPES);
          case 5, 6, 7 -> "STRING";
          default -> any(SIMPLE_TYPES);
        };
    return random.nextInt(8) == 0 ? type + " NOT NULL" : type;
  }

  public List<Row> rows(DataType row, int count) {
    return Stream.generate(() -> (Row) value(row)).limit(count).toList();
  }

  private Object valueOrNull(DataType type) {
    return type.getLogicalType().isNullable() && random.nextInt(4) == 0 ? null : value(type);
  }

  private Object value(DataType dataType) {
    LogicalType type = dataType.getLogicalType();
    List<DataType> parts = dataType.getChildren();
    return switch (type.getTypeRoot()) {
      case CHAR -> text(2, 2);
      case VARCHAR -> text(0, LogicalTypeChecks.getLength(type));
      case BOOLEAN -> random.nextBoolean();
      case BINARY -> bytes(2);
      case VARBINARY -> bytes(random.nextInt(5));
      case TINYINT -> (byte) random.nextInt();
      case SMALLINT -> (short) random.nextInt();
      case INTEGER -> any(List.of(random.nextInt(), 0, Integer.MIN_VALUE, Integer.MAX_VALUE));
      case BIGINT -> any(List.of(random.nextLong(), 1000L, Long.MIN_VALUE, Long.MAX_VALUE));
      case FLOAT ->
          any(
              List.of(
                  Float.intBitsToFloat(random.nextInt()),
                  random.nextFloat(),
                  -0f,
                  Float.MIN_VALUE,
                  Float.NaN));
      case DOUBLE ->
          any(
              List.of(
                  Double.longBitsToDouble(random.nextLong()),
                  1.234,
                  -0d,
                  Double.MAX_VALUE,
                  Double.NEGATIVE_INFINITY));
      case DECIMAL ->
          decimal(LogicalTypeChecks.getPrecision(type), LogicalTypeChecks.getScale(type));
      case DATE -> date();
      case TIME_WITHOUT_TIME_ZONE -> time(type);
      case TIMESTAMP_WITHOUT_TIME_ZONE -> LocalDateTime.of(date(), time(type));
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          LocalDateTime.of(date(), time(type)).toInstant(ZoneOffset.UTC);
      case INTERVAL_YEAR_MONTH -> Period.ofMonths(random.nextInt(-99, 99)).normalized();
      case INTERVAL_DAY_TIME -> Duration.ofMillis(random.nextInt());
      case VARIANT ->
          any(
              List.of(
                  Variant.newBuilder().of(text(0, 9)),
                  Variant.newBuilder().object().add("k", Variant.newBuilder().of(true)).build()));
      case ARRAY -> array(parts.get(0));
      case MAP, MULTISET -> map(parts);
      case ROW -> Row.of(parts.stream().map(this::valueOrNull).toArray());
      default -> throw new IllegalArgumentException(type.toString());
    };
  }

  private String text(int least, int most) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(least, 5); left > 0; left--) {
      text.append(random.nextInt(300) == 0 ? "é".repeat(5000) : any(PIECES));
    }
    int[] characters = text.codePoints().limit(most).toArray();
    return new String(characters, 0, characters.length);
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private BigDecimal decimal(int precision, int scale) {
    BigInteger digits =
        new BigInteger(130, random).mod(BigInteger.TEN.pow(random.nextInt(precision + 1)));
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
  }

  private LocalDate date() {
    return LocalDate.ofYearDay(any(List.of(1, 1582, 1969, 2024, 9999)), random.nextInt(1, 366));
  }

  private LocalTime time(LogicalType type) {
    long step = (long) Math.pow(10, 9 - LogicalTypeChecks.getPrecision(type));
    return LocalTime.ofNanoOfDay(random.nextLong(Duration.ofDays(1).toNanos() / step) * step);
  }

  private Object array(DataType element) {
    Object array = Array.newInstance(element.getConversionClass(), random.nextInt(4));
    for (int i = 0; i < Array.getLength(array); i++) {
      Array.set(array, i, valueOrNull(element));
    }
    return array;
  }

  private Map<Object, Object> map(List<DataType> parts) {
    Map<Object, Object> map = new HashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      map.put(
          value(parts.get(0)),
          parts.size() == 1 ? (Object) random.nextInt(1, 9) : valueOrNull(parts.get(1)));
    }
    return map;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
