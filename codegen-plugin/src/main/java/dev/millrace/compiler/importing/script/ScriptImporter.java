package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.Importer;
import dev.millrace.compiler.importing.Original;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.table.catalog.Column;
import org.jspecify.annotations.Nullable;

/** Imports a script for Flink's SQL client. */
public final class ScriptImporter implements Importer {
  @Override
  public Node.Mapping spec(Original original, Problems problems) {
    int failures = problems.failures();
    Session session = new Session(original.text(), original.functions(), problems);
    session.read();
    if (problems.failures() > failures) {
      throw Abandoned.quietly();
    }
    if (session.inserts().isEmpty()) {
      throw ProblemKind.CANNOT_IMPORT
          .at(
              session.script().file().start(),
              "the script has no INSERT or SELECT, so it is no job")
          .hint("put a job's statements after it, or end it with a SELECT from one of its tables")
          .abandon();
    }
    Repairs repairs = new Repairs(session, original.functions());
    repairs.run().forEach(problems::add);
    if (problems.failures() > failures) {
      throw Abandoned.quietly();
    }
    List<Location> leftOut = new Announcements(session, repairs, problems).make();
    SpecWriter writer = repairs.writer();
    Node.Mapping spec = writer.finished(implied(repairs.draft(), repairs.trial()), leftOut);
    writer.params().announce(problems);
    return spec;
  }

  private static SpecWriter.Implied implied(Draft draft, Trial trial) {
    boolean isEndless =
        draft.sources().values().stream()
            .filter(source -> !draft.unread().containsKey(source))
            .flatMap(source -> trial.relation(source).stream())
            .anyMatch(source -> source.is(LoweredRelation.Flag.UNBOUNDED));
    return new SpecWriter.Implied(
        isEndless,
        draft.sinks().stream()
            .filter(
                sink ->
                    trial
                        .relation(sink.from())
                        .filter(from -> showsAsItIs(sink.insert().table(), from))
                        .isPresent())
            .map(Draft.Sink::name)
            .collect(Collectors.toSet()));
  }

  /** A table that keeps rows has its columns written out, since others depend on them. */
  private static boolean showsAsItIs(@Nullable Table table, LoweredRelation from) {
    return table != null
        && table.keepsNothing()
        && table.persisted().stream().allMatch(column -> column.getComment().isEmpty())
        && described(table.persisted())
            .equals(described(from.relation().table().getResolvedSchema().getColumns()));
  }

  private static List<String> described(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                column.getName()
                    + " "
                    + TypeText.of(column.getDataType().getLogicalType().copy(true)))
        .toList();
  }
}
