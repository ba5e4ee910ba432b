package dev.millrace.runtime.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Reads the values of one type that has no parts. */
public final class ValueParser implements TextParser {
  /** Each word for true, and then its opposite. */
  private static final String[] TRUTHS = {
    "TRUE", "FALSE", "1", "0", "T", "F", "YES", "NO", "Y", "N"
  };

  private final LogicalType type;
  private final LogicalTypeRoot root;
  private final Spelling spelling;
  private final boolean text;
  private final int precision;
  private final int scale;
  private final NumberParser numbers;
  private final TimeParser times;

  public ValueParser(LogicalType type, Spelling spelling) {
    this.type = type;
    this.root = type.getTypeRoot();
    this.spelling = spelling;
    this.text = isText(type);
    this.precision = precision(type);
    this.scale = type instanceof DecimalType decimal ? decimal.getScale() : 0;
    this.numbers = new NumberParser(type, spelling);
    this.times = new TimeParser(type, spelling);
  }

  public static boolean isText(LogicalType type) {
    return type.is(LogicalTypeFamily.CHARACTER_STRING);
  }

  /** Whether the type has a value that is spelled as no characters at all. */
  public static boolean canBeEmpty(LogicalType type) {
    return isText(type) || type.is(LogicalTypeFamily.BINARY_STRING);
  }

  /** Reads a value in Flink's internal form. Blank is null, unless the type can be empty. */
  @Override
  public @Nullable Object parse(char[] chars, int from, int to) throws BadValue {
    try {
      return text ? text(chars, from, to) : trimmed(chars, from, to);
    } catch (BadValue e) {
      String value = new String(chars, from, to - from);
      String reason = Undecodable.isIn(value, spelling) ? Undecodable.advice(spelling) : e.reason();
      throw new BadValue(BadValue.show(value) + " " + reason);
    }
  }

  /** As {@link #parse}, for text that is known to be ASCII. */
  public @Nullable Object parseAscii(byte[] bytes, int from, int to) throws BadValue {
    int length = to - from;
    if (text && length <= precision) {
      return StringData.fromBytes(Arrays.copyOfRange(bytes, from, to));
    }
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) {
      chars[i] = (char) bytes[from + i];
    }
    return parse(chars, 0, length);
  }

  /** A number as Java spells it, with all the digits that it was written with. */
  public String plainNumber(String spelled) throws BadValue {
    return numbers.plain(spelled);
  }

  /** Whether a character is padding, counting the no-break space that spreadsheets leave. */
  public static boolean isSpace(char c) {
    return c <= ' ' ? c == ' ' || c == '\t' : c == 0xA0;
  }

  private @Nullable Object trimmed(char[] chars, int from, int to) throws BadValue {
    while (from < to && isSpace(chars[from])) {
      from++;
    }
    while (from < to && isSpace(chars[to - 1])) {
      to--;
    }
    if (from == to && !canBeEmpty(type)) {
      return null;
    }
    return switch (root) {
      case BIGINT, INTERVAL_DAY_TIME ->
          numbers.whole(chars, from, to, Long.MIN_VALUE, Long.MAX_VALUE);
      case INTEGER, INTERVAL_YEAR_MONTH ->
          (int) numbers.whole(chars, from, to, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case SMALLINT -> (short) numbers.whole(chars, from, to, Short.MIN_VALUE, Short.MAX_VALUE);
      case TINYINT -> (byte) numbers.whole(chars, from, to, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case DECIMAL -> numbers.decimal(chars, from, to, precision, scale);
      case DOUBLE -> numbers.approximate(chars, from, to, false);
      case FLOAT -> (float) numbers.approximate(chars, from, to, true);
      case DATE -> times.date(chars, from, to);
      case TIME_WITHOUT_TIME_ZONE -> times.time(chars, from, to, precision);
      case TIMESTAMP_WITHOUT_TIME_ZONE -> times.timestamp(chars, from, to, precision);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> times.instant(chars, from, to, precision);
      case BOOLEAN -> truth(chars, from, to);
      case BINARY, VARBINARY -> bytes(new String(chars, from, to - from));
      default -> throw new BadValue("is not a value of " + name(type));
    };
  }

  private StringData text(char[] chars, int from, int to) throws BadValue {
    int length = to - from;
    if (length > precision && Character.codePointCount(chars, from, length) > precision) {
      throw new BadValue("is too long for " + name(type));
    }
    byte[] ascii = new byte[length];
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char c = chars[from + i];
      seen |= c;
      ascii[i] = (byte) c;
    }
    if (seen < 0x80) {
      return StringData.fromBytes(ascii);
    }
    String value = new String(chars, from, length);
    if (Undecodable.isIn(value, spelling)) {
      throw new BadValue(Undecodable.advice(spelling));
    }
    return StringData.fromBytes(value.getBytes(UTF_8));
  }

  private static boolean truth(char[] chars, int from, int to) throws BadValue {
    for (int i = 0; i < TRUTHS.length; i++) {
      String word = TRUTHS[i];
      if (word.length() == to - from && startsWith(chars, from, word)) {
        return i % 2 == 0;
      }
    }
    throw new BadValue("is not a BOOLEAN, such as true, false, yes, no, 1 or 0");
  }

  /** Whether the word, in any letter case, stands at {@code from}. There must be room for it. */
  static boolean startsWith(char[] chars, int from, String upperCase) {
    for (int i = 0; i < upperCase.length(); i++) {
      if (Character.toUpperCase(chars[from + i]) != upperCase.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private byte[] bytes(String value) throws BadValue {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(value);
    } catch (IllegalArgumentException e) {
      throw new BadValue("is not Base64, which is how " + name(type) + " is read");
    }
    if (bytes.length > precision) {
      throw new BadValue("is too long for " + name(type));
    }
    return bytes;
  }

  /** The type as a message names it. */
  public static String name(LogicalType type) {
    return type.copy(true).asSummaryString().replace(" *ROWTIME*", "");
  }

  private static int precision(LogicalType type) {
    if (canBeEmpty(type)) {
      return LogicalTypeChecks.getLength(type);
    }
    boolean hasPrecision =
        type.is(LogicalTypeRoot.DECIMAL)
            || type.isAnyOf(LogicalTypeFamily.TIME, LogicalTypeFamily.TIMESTAMP);
    return hasPrecision ? LogicalTypeChecks.getPrecision(type) : 0;
  }
}
