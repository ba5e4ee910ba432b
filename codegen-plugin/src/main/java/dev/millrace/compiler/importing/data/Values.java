package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.data.Place.Sample;
import dev.millrace.runtime.format.csv.Csv;
import dev.millrace.runtime.format.value.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What has been learned from the values of one column. It takes no more room as they go by. */
final class Values {
  private static final String PADDING = " \t\u00a0";
  private static final int LONGEST_NULL_WORD = 4;
  private static final Pattern YEAR_AND_MORE = Pattern.compile("(?=.{7}).{0,60}\\d{4}");

  final Numbers withPoint;
  final Numbers withComma;
  final Truths truths = new Truths();

  /** The usual spellings of a missing value, which the other readings are not shown. */
  final Map<String, Sample> nullWords = new LinkedHashMap<>();

  private final List<Times> times = new ArrayList<>();
  private final List<TimeForm> forms;
  private final String nullLiteral;
  private @Nullable Sample first;
  private boolean hasLiteral;

  private Values(Spelling spelling, List<TimeForm> forms, String nullLiteral) {
    this.withPoint = new Numbers(spelling.withSeparator('.'));
    this.withComma = new Numbers(spelling.withSeparator(','));
    this.forms = forms;
    this.nullLiteral = nullLiteral;
  }

  /** Makes the values of a table's columns, which share their parsers. */
  static Supplier<Values> of(Format format) {
    Spelling spelling = format.reader().spelling();
    List<TimeForm> forms = TimeForm.all(spelling, true);
    return () -> new Values(spelling, forms, format.option("null-literal").orElse(""));
  }

  /** For a column that the names of folders give, to which no option applies. */
  static Values ofFolders(Format format) {
    Spelling spelling = format.reader().spelling().withoutOptions();
    return new Values(spelling, TimeForm.all(spelling, false), "");
  }

  void add(String cell, Place place) {
    String text = StringUtils.strip(cell, PADDING);
    if (text.isEmpty() || cell.equals(nullLiteral)) {
      return;
    } else if (cell.length() <= LONGEST_NULL_WORD
        && Csv.looksNull(cell)
        && !cell.equalsIgnoreCase("nan")) {
      nullWords.putIfAbsent(cell, new Sample(place, cell));
      return;
    }
    withPoint.add(text, place);
    withComma.add(text, place);
    addToOthers(text, place);
  }

  /** Takes a number or a truth that JSON has without quotes. */
  void addLiteral(String text, Place place) {
    hasLiteral = true;
    withPoint.addLiteral(text, place);
    withComma.addLiteral(text, place);
    addToOthers(text, place);
  }

  private void addToOthers(String text, Place place) {
    if (first == null) {
      first = new Sample(place, text);
      boolean mayBeDate = YEAR_AND_MORE.matcher(text).lookingAt();
      forms.stream()
          .filter(form -> mayBeDate || form.pattern().isEmpty())
          .map(Times::new)
          .forEach(times::add);
    }
    truths.add(text, place);
    times.forEach(reading -> reading.add(text, place));
    // The patterns are many and slow to fail, so each gets one chance.
    times.removeIf(reading -> !reading.fits() && !reading.form.pattern().isEmpty());
  }

  /** The first value that is not missing. */
  Optional<Sample> first() {
    return Optional.ofNullable(first);
  }

  boolean hasLiteral() {
    return hasLiteral;
  }

  /** The readings that every value fits, of one kind: a date is no timestamp. */
  List<Times> times() {
    List<Times> fitting = times.stream().filter(Fit::fits).toList();
    return fitting.stream().filter(each -> each.form.kind() == fitting.get(0).form.kind()).toList();
  }

  /** Whether the values are numbers, dates or times in some spelling. */
  boolean areTyped() {
    return withPoint.areNumbers() || withComma.areNumbers() || !times().isEmpty();
  }

  /** The first of the few values that keep the column from having a type. */
  Optional<Sample> stray() {
    return Stream.concat(Stream.of(withPoint, withComma, truths), times.stream())
        .flatMap(reading -> reading.stray().stream())
        .findFirst();
  }
}
