package dev.millrace.compiler.expression;

import dev.millrace.compiler.code.Code;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.util.NlsString;

/** Writes SQL literals as Java values. */
final class Literals {
  private Literals() {}

  /** The value, if Java has one that Flink reads as the same literal. */
  static Optional<Code> of(SqlLiteral literal) {
    if (literal instanceof SqlNumericLiteral number) {
      return Optional.of(number(number));
    }
    if (literal instanceof SqlCharStringLiteral text) {
      return Optional.of(new Code.Constant(text.getValueAs(NlsString.class).getValue()));
    }
    if (literal instanceof SqlIntervalLiteral interval) {
      return interval(interval.getValueAs(SqlIntervalLiteral.IntervalValue.class));
    }
    if (literal instanceof SqlUnknownLiteral typed) {
      String text = typed.getValue();
      if (typed.tag.equals("DATE") && text.matches("\\d{4}-\\d\\d-\\d\\d")) {
        return Optional.of(Code.of(LocalDate.class, "parse", text));
      }
      if (typed.tag.equals("TIMESTAMP")
          && text.matches("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d")) {
        return Optional.of(Code.of(LocalDateTime.class, "parse", text.replace(' ', 'T')));
      }
    }
    return literal.getValue() instanceof Boolean flag
        ? Optional.of(new Code.Constant(flag))
        : Optional.empty();
  }

  private static Code number(SqlNumericLiteral number) {
    BigDecimal value = number.getValueAs(BigDecimal.class);
    if (!number.isExact()) {
      return new Code.Constant(value.doubleValue());
    }
    int bits = value.toBigInteger().bitLength();
    if (!number.isInteger() || bits >= Long.SIZE) {
      return Code.of(BigDecimal.class, "new", value.toPlainString());
    }
    return bits < Integer.SIZE
        ? new Code.Constant(value.intValue())
        : new Code.Constant(value.longValue());
  }

  private static Optional<Code> interval(SqlIntervalLiteral.IntervalValue interval) {
    String unit =
        ApiFunctions.INTERVAL_UNITS.get(interval.getIntervalQualifier().timeUnitRange.name());
    if (unit == null || !interval.getIntervalLiteral().matches("[0-9]{1,6}")) {
      return Optional.empty();
    }
    return Optional.of(
        Code.expressions(
                "lit", interval.getSign() * Integer.parseInt(interval.getIntervalLiteral()))
            .call(unit));
  }
}
