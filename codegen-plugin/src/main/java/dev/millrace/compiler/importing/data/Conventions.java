package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.data.Place.Sample;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.BooleanType;

/** The spellings that a table's columns share, and the type that each column has under them. */
final class Conventions {
  private static final String NULL_LITERAL = "null-literal";

  /** Others may be meant in a column of text: NA is Namibia, and 'none' is an answer. */
  private static final Pattern NEVER_TEXT = Pattern.compile("NULL|null|\\\\N|#?N/A|n/a");

  private static final Pattern WITH_UNIT =
      Pattern.compile("-?\\p{Sc}\\h?-?\\d[\\d.,\\h]*|-?\\d[\\d.,\\h]*[\\p{Sc}%]");
  private static final Pattern SHORT_YEAR =
      Pattern.compile("\\d\\d?([/-])\\d\\d?\\1\\d\\d( .*:.*)?");

  private final Format given;
  private final List<Values> columns;
  private final boolean isJson;
  private final Separator separator;
  private final Calendar calendar;
  private final Optional<String> nullLiteral;

  /**
   * Weighs the columns.
   *
   * @param isPointUsual whether this kind of file seldom has a decimal comma
   */
  Conventions(Format given, List<Values> columns, boolean isPointUsual) {
    this.given = given;
    this.columns = columns;
    this.isJson = given.name().equals("json");
    this.separator = Separator.of(given, columns, isPointUsual);
    this.calendar = new Calendar(given, columns);
    this.nullLiteral =
        isJson || given.option(NULL_LITERAL).isPresent()
            ? Optional.empty()
            : columns.stream()
                .flatMap(values -> values.nullWords.keySet().stream())
                .distinct()
                .filter(word -> NEVER_TEXT.matcher(word).matches() || !isInText(word))
                .filter(word -> freedBy(word) > 0 || word.equals("\\N"))
                .max(Comparator.comparingLong(this::freedBy));
  }

  private boolean isInText(String word) {
    return columns.stream()
        .filter(values -> values.nullWords.containsKey(word) && values.first().isPresent())
        .anyMatch(values -> ofPresent(values).isText());
  }

  /** The number of columns that have a type once the word means NULL. */
  private long freedBy(String word) {
    return columns.stream()
        .filter(values -> values.nullWords.size() == 1 && values.nullWords.containsKey(word))
        .filter(values -> !ofPresent(values).isText())
        .count();
  }

  /** The format, with the options that the columns' types need. */
  Format format() {
    Format format = given;
    for (Values values : columns) {
      if (guess(values).isText()) {
        continue;
      }
      if (separator.reading(values).areNumbers() && separator.isNeededBy(values)) {
        format = format.with(Separator.OPTION, String.valueOf(separator.mark()));
      }
      TimeForm form = calendar.reading(values).map(times -> times.form).orElse(null);
      if (form != null && !form.pattern().isEmpty()) {
        format = format.with(form.kind().option, form.pattern());
      }
    }
    return nullLiteral.isPresent() ? format.with(NULL_LITERAL, nullLiteral.get()) : format;
  }

  Guess guess(Values values) {
    Guess guess = ofPresent(values);
    Sample word =
        values.nullWords.values().stream()
            .filter(sample -> !nullLiteral.equals(Optional.of(sample.text())))
            .findFirst()
            .orElse(null);
    if (word == null) {
      return values.first().isEmpty() ? Guess.text("no value to tell the type by") : guess;
    } else if (guess.isText()) {
      return guess;
    }
    String remark = "%s apart from '%s'".formatted(guess.type().asSummaryString(), word.text());
    return Guess.inDoubt(
        isJson ? remark : remark + "; if that means NULL, set " + given.key(NULL_LITERAL), word);
  }

  /** The guess for the values that do not look missing. */
  private Guess ofPresent(Values values) {
    Sample first = values.first().orElse(null);
    if (first == null) {
      return Guess.text("");
    }
    // What JSON has only in quotes is meant as text, unless it is money or a date.
    boolean isQuoted = isJson && !values.hasLiteral();
    if (values.truths.areTruths()) {
      return isQuoted ? Guess.text("") : Guess.of(new BooleanType());
    }
    // Only a pattern that the user gave, such as yyyyMMdd, makes dates of what could be numbers.
    boolean staysText = isQuoted && !separator.reading(values).allHaveCents();
    return calendar
        .guess(values, first)
        .or(() -> separator.guess(values, first).map(guess -> staysText ? Guess.text("") : guess))
        .or(
            () ->
                values
                    .stray()
                    .map(
                        stray ->
                            Guess.inDoubt("a few values do not fit the type of the rest", stray)))
        .orElseGet(() -> Guess.text(remarkOn(first.text())));
  }

  private static String remarkOn(String text) {
    if (WITH_UNIT.matcher(text).matches()) {
      return "numbers with a sign such as $ or %; convert them in an expression";
    }
    return SHORT_YEAR.matcher(text).matches() ? "dates without a century" : "";
  }
}
