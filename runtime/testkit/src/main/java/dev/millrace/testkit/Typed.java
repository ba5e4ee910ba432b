package dev.millrace.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.stream.Change;
import dev.millrace.runtime.stream.RowMapping;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import dev.millrace.testkit.script.TextRow;
import java.time.ZoneOffset;
import java.util.Set;

/** Takes the generated class of a relation to the rows of a script, and back. */
final class Typed<T> {
  private final Columns columns;
  private final RowMapping<T> mapping;

  Typed(Subject subject, RelationType<T> type) {
    this.columns = subject.columns(new Target(nameOf(subject, type), false), ZoneOffset.UTC);
    this.mapping = new RowMapping<>(type);
  }

  /** Two pipelines that include one file each have their own classes for it. */
  static String nameOf(Subject subject, RelationType<?> type) {
    Wiring.Part part = subject.parts().get(type.name());
    if (part == null || !part.className().equals(type.rowClass().getName())) {
      throw new Mistake(
          "%s is not of the pipeline '%s'"
              .formatted(type.rowClass().getName(), subject.wiring().pipeline()),
          part == null || part.className().isEmpty() ? "" : "use " + part.className());
    }
    return type.name();
  }

  /** The line of the test that has called the API. */
  static Script.Origin caller() {
    Set<Class<?>> own = Set.of(Typed.class, Expect.class, Scenario.class);
    StackWalker.StackFrame frame =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(
                frames ->
                    frames.filter(each -> !own.contains(each.getDeclaringClass())).findFirst())
            .orElseThrow();
    return new Script.Origin(
        requireNonNullElse(frame.getFileName(), frame.getClassName()), null, frame.getLineNumber());
  }

  TextRow text(Change<T> change) {
    return TextRow.of(change.kind(), columns.print(mapping.toRow(change.row())).cells());
  }

  Change<T> change(TextRow row) {
    return new Change<>(row.kind(), mapping.fromRow(columns.parse(row)));
  }
}
