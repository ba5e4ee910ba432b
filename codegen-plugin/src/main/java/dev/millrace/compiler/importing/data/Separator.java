package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.data.Place.Sample;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A table's decimal separator.
 *
 * @param isSure whether it also settles a column whose every value could be read both ways
 */
record Separator(Format format, char mark, boolean isSure, boolean isPointUsual) {
  static final String OPTION = "decimal-separator";

  /**
   * Takes the separator that most columns need.
   *
   * @param isPointUsual whether this kind of file seldom has a decimal comma
   */
  static Separator of(Format format, List<Values> columns, boolean isPointUsual) {
    Optional<String> given = format.option(OPTION);
    if (given.isPresent()) {
      return new Separator(format, given.get().charAt(0), true, isPointUsual);
    }
    long points = needing(columns, values -> values.withPoint, values -> values.withComma);
    long commas = needing(columns, values -> values.withComma, values -> values.withPoint);
    return commas > points
        ? new Separator(format, ',', points == 0 && !isPointUsual, false)
        : new Separator(format, '.', points > 0 && commas == 0, isPointUsual && commas == 0);
  }

  private static long needing(
      List<Values> columns, Function<Values, Numbers> one, Function<Values, Numbers> other) {
    return columns.stream()
        .filter(values -> one.apply(values).areNumbers() && !one.apply(values).isCode())
        .filter(values -> !other.apply(values).areNumbers())
        .count();
  }

  /** Nothing, if the values are no numbers with either separator. */
  Optional<Guess> guess(Values values, Sample first) {
    Numbers numbers = reading(values);
    Numbers other = mark == '.' ? values.withComma : values.withPoint;
    if (!numbers.areNumbers() && !other.areNumbers()) {
      return Optional.empty();
    } else if ((numbers.areNumbers() ? numbers : other).isCode()) {
      return Optional.of(Guess.text("codes, whose spelling a number would lose"));
    } else if (!numbers.areNumbers()) {
      return Optional.of(
          Guess.inDoubt("numbers with another decimal separator than the source's", first));
    } else if (other.areNumbers()
        && numbers.hasMarks()
        && !isSure
        && !(isPointUsual && !numbers.hasComma())) {
      return Optional.of(
          Guess.inDoubt(
              "the mark could be for decimals or thousands; for a number, set "
                  + format.key(OPTION),
              first));
    }
    String remark =
        other.areNumbers() && numbers.hasMarks() && isSure && format.option(OPTION).isEmpty()
            ? "'%s' marks decimals, as in the other columns".formatted(mark)
            : "";
    return Optional.of(
        numbers
            .type()
            .map(type -> new Guess(type, remark, null))
            .orElse(Guess.text("too many digits for a number")));
  }

  /** Whether a column of numbers is read only with the option. */
  boolean isNeededBy(Values values) {
    return reading(values).hasGroups() || (mark == ',' && reading(values).hasMarks());
  }

  Numbers reading(Values values) {
    return mark == '.' ? values.withPoint : values.withComma;
  }
}
