package dev.millrace.testkit;

import static java.util.stream.Collectors.toSet;

import dev.millrace.runtime.Column;
import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.stream.Change;
import dev.millrace.testkit.script.Expectation;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a source, a view, a sink or {@code rejects} must hold. Each method gives a new value. */
public final class Expect<T> {
  private final RelationType<T> type;
  private final Expectation.Form form;
  private final List<Change<T>> changes;
  private final int line;
  private final @Nullable String sink;
  private final Predicate<String> isCompared;

  private Expect(
      RelationType<T> type,
      Expectation.Form form,
      List<Change<T>> changes,
      int line,
      @Nullable String sink,
      Predicate<String> isCompared) {
    this.type = type;
    this.form = form;
    this.changes = List.copyOf(changes);
    this.line = line;
    this.sink = sink;
    this.isCompared = isCompared;
  }

  /** The table that the changes add up to, in any order unless the view is sorted. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public static <T> Expect<T> rows(RelationType<T> type, T... rows) {
    return rows(type, List.of(rows));
  }

  public static <T> Expect<T> rows(RelationType<T> type, List<T> rows) {
    return of(type, Expectation.Form.ROWS, rows.stream().map(Change::insert).toList());
  }

  /** Every change, in order for each key. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public static <T> Expect<T> changes(RelationType<T> type, Change<T>... changes) {
    return changes(type, List.of(changes));
  }

  public static <T> Expect<T> changes(RelationType<T> type, List<Change<T>> changes) {
    return of(type, Expectation.Form.CHANGES, changes);
  }

  private static <T> Expect<T> of(
      RelationType<T> type, Expectation.Form form, List<Change<T>> changes) {
    return new Expect<>(type, form, changes, Typed.caller().line(), null, column -> true);
  }

  /** The same of a sink that reads the relation. Columns that the sink lacks are not compared. */
  public Expect<T> inSink(String name) {
    return new Expect<>(type, form, changes, line, name, isCompared);
  }

  /** Compares these columns alone. The others may be {@code null} in the expected rows. */
  public Expect<T> comparing(Column<?>... columns) {
    return new Expect<>(type, form, changes, line, sink, isCompared.and(names(columns)::contains));
  }

  /** Compares all but these columns, which may be {@code null} in the expected rows. */
  public Expect<T> ignoring(Column<?>... columns) {
    return new Expect<>(
        type, form, changes, line, sink, isCompared.and(Predicate.not(names(columns)::contains)));
  }

  private Set<String> names(Column<?>... columns) {
    return Stream.of(columns).map(column -> type.column(column.name()).name()).collect(toSet());
  }

  Expectation of(Subject subject) {
    Typed<T> typed = new Typed<>(subject, type);
    if (sink != null && !subject.sink(sink).from().equals(type.name())) {
      throw new Mistake(
          "the sink '%s' reads '%s', not '%s'"
              .formatted(sink, subject.sink(sink).from(), type.name()),
          "");
    }
    Target target = sink == null ? new Target(type.name(), false) : new Target(sink, true);
    List<String> compared =
        subject.columns(target, ZoneOffset.UTC).names().stream().filter(isCompared).toList();
    return new Expectation(
        target,
        target.name(),
        form,
        changes.stream().map(change -> typed.text(change).only(compared)).toList(),
        line);
  }
}
