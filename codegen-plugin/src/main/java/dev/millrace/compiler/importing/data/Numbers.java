package dev.millrace.compiler.importing.data;

import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.ValueParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;

/** What the values of a column need, when they are read as numbers with one decimal separator. */
final class Numbers extends Fit {
  /** The digits that a type keeps free before the point, for larger values in later files. */
  private static final int SPARE_DIGITS = 1;

  private static final int INT_DIGITS = 9;

  /** Flink keeps a decimal of this precision in a long. */
  private static final int COMPACT_DIGITS = 18;

  /** A double gives back any number of this many digits. */
  private static final int DOUBLE_DIGITS = 15;

  /** More decimals than this are what a computation left, not an amount. */
  private static final int AMOUNT_SCALE = 9;

  private static final int MONEY_SCALE = 4;

  /** Leading zeros, a telephone number, a network address, or a code such as 12E3. */
  private static final Pattern CODE =
      Pattern.compile(
          "[+-]?0\\d.*|\\+\\d{7,}|\\d{3} \\d{3} \\d{3}|\\d{1,3}(\\.\\d{3}){3}|\\d+[eE]\\d+");

  private final char separator;
  private final ValueParser parser;
  private boolean isLiteral;
  private int wholeDigits;
  private int scale;
  private int leastScale = Integer.MAX_VALUE;
  private boolean hasDigits;
  private boolean hasExponent;
  private boolean hasNoValue;
  private boolean fitsLong = true;
  private boolean fitsDouble = true;
  private boolean isCode;
  private boolean hasPoint;
  private boolean hasComma;
  private boolean hasGroups;

  Numbers(Spelling spelling) {
    this.separator = Objects.requireNonNull(spelling.decimalSeparator());
    this.parser = new ValueParser(new DoubleType(), spelling);
  }

  /** Takes one of JSON's own numbers, whose spelling no option changes. */
  void addLiteral(String text, Place place) {
    isLiteral = true;
    add(text.replace('.', separator), place);
    isLiteral = false;
  }

  @Override
  boolean read(String text) {
    try {
      if (!(parser.parse(text) instanceof Double value)) {
        return false;
      } else if (!Double.isFinite(value)) {
        hasNoValue = true;
        return true;
      }
      boolean isWhole = StringUtils.isNumeric(text);
      String plain = isWhole ? text : parser.plainNumber(text);
      measure(new BigDecimal(plain), value);
      hasExponent |= plain.indexOf('e') >= 0 || plain.indexOf('E') >= 0;
      hasGroups |= plain.length() < text.length();
      hasPoint |= !isLiteral && text.indexOf('.') >= 0;
      hasComma |= !isLiteral && text.indexOf(',') >= 0;
      isCode |= !isLiteral && (!isWhole || text.charAt(0) == '0') && CODE.matcher(text).matches();
      return true;
    } catch (BadValue e) {
      return false;
    }
  }

  private void measure(BigDecimal number, double nearest) {
    hasDigits = true;
    int whole = number.signum() == 0 ? 1 : number.precision() - number.scale();
    wholeDigits = Math.max(wholeDigits, whole);
    scale = Math.max(scale, number.scale());
    leastScale = Math.min(leastScale, number.scale());
    fitsLong &= whole <= COMPACT_DIGITS || number.toBigInteger().bitLength() < Long.SIZE;
    fitsDouble &= number.precision() <= DOUBLE_DIGITS || isSpellingOf(number, nearest);
  }

  /** Java before 19 prints some doubles with a last digit that rounding would not give. */
  private static boolean isSpellingOf(BigDecimal number, double value) {
    MathContext digits = new MathContext(number.stripTrailingZeros().precision());
    return BigDecimal.valueOf(value).compareTo(number) == 0
        || new BigDecimal(value).round(digits).compareTo(number) == 0;
  }

  /** Whether all values are numbers, and not only words such as 'Nan'. */
  boolean areNumbers() {
    return fits() && hasDigits;
  }

  boolean isCode() {
    return isCode;
  }

  boolean hasComma() {
    return hasComma;
  }

  /** Whether the choice of separator matters. */
  boolean hasMarks() {
    return hasPoint || hasComma;
  }

  /** Whether thousands are marked, which is read only once the separator is set. */
  boolean hasGroups() {
    return hasGroups;
  }

  boolean allHaveCents() {
    return scale == 2 && leastScale == 2;
  }

  /** A type that holds every value exactly, if there is one. */
  Optional<LogicalType> type() {
    // Flink and spreadsheets write some amounts with an exponent too, as 1E+2 for 100.00.
    boolean isScientific = hasExponent && (scale > MONEY_SCALE || wholeDigits > DOUBLE_DIGITS);
    if (fitsDouble && (isScientific || hasNoValue || scale > AMOUNT_SCALE)) {
      return Optional.of(new DoubleType());
    } else if (hasNoValue || (long) wholeDigits + scale > DecimalType.MAX_PRECISION) {
      return Optional.empty();
    } else if (scale > 0 || hasExponent) {
      boolean isCompact = wholeDigits + SPARE_DIGITS + scale <= COMPACT_DIGITS;
      return Optional.of(
          new DecimalType(isCompact ? COMPACT_DIGITS : DecimalType.MAX_PRECISION, scale));
    } else if (wholeDigits + SPARE_DIGITS <= INT_DIGITS) {
      return Optional.of(new IntType());
    }
    return fitsLong ? Optional.of(new BigIntType()) : Optional.empty();
  }
}
