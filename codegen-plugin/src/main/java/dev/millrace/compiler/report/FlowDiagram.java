package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.diagram.Diagram;
import dev.millrace.compiler.lineage.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sources, views and sinks of a pipeline as a diagram. */
final class FlowDiagram {
  private static final int MOST_COLUMNS = 8;

  private FlowDiagram() {}

  static Diagram of(Subject subject) {
    Set<List<String>> read =
        subject.parts().stream()
            .map(Part::derivation)
            .flatMap(
                derivation ->
                    Stream.concat(
                        derivation.columns().values().stream().flatMap(List::stream),
                        derivation.rows().stream()))
            .map((Link link) -> List.of(Part.idOf(link.relation()), link.column()))
            .collect(Collectors.toSet());
    return Diagram.fitted(
        "The flow of " + subject.info().name(),
        subject.parts().stream().map(part -> box(part, subject, read)).toList(),
        subject.parts().stream().flatMap(part -> part.inputs().stream()).toList());
  }

  private static Box box(Part part, Subject subject, Set<List<String>> read) {
    return new Box(
        part.id(),
        part.kind().word,
        "",
        part.name(),
        part.kind().word,
        part.clauses(),
        columns(part, read),
        subject.marksOf(part));
  }

  /** Of many columns, those that something reads. */
  private static List<Box.Column> columns(Part part, Set<List<String>> read) {
    List<Part.Column> listed = part.columns();
    if (listed.size() > MOST_COLUMNS) {
      List<Part.Column> wanted =
          listed.stream()
              .filter(column -> read.contains(List.of(part.id(), column.name())))
              .toList();
      listed = (wanted.isEmpty() ? listed : wanted).stream().limit(MOST_COLUMNS - 1).toList();
    }
    List<Box.Column> columns = new ArrayList<>();
    listed.forEach(
        column ->
            columns.add(new Box.Column(column.name(), column.type().replace(" NOT NULL", ""))));
    if (listed.size() < part.columns().size()) {
      columns.add(new Box.Column("and " + (part.columns().size() - listed.size()) + " more", ""));
    }
    return columns;
  }
}
