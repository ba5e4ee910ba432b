package dev.millrace.compiler.importing;

import dev.millrace.compiler.importing.yaml.Node;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalType;

/** A spec with one source, which reads files, and a sink that prints it. */
public final class PrintedFiles {
  private static final String REJECTS = "rejects";

  /**
   * A column of the source.
   *
   * @param description for the column's Javadoc, or nothing
   * @param remarks what a reader of the spec should know about its type
   */
  public record Column(String name, LogicalType type, String description, List<String> remarks) {}

  private final String table;
  private final Node.Mapping columns = Node.mapping();
  private final Node.Mapping source = Node.mapping();
  private final Node.Mapping views = Node.mapping();
  private final Node.Mapping sinks = Node.mapping();
  private final Node.Mapping spec = Node.mapping();
  private String printed;
  private boolean rejects;

  /**
   * Starts without columns.
   *
   * @param path the default of the param that says where the files are
   * @param description the source's, or nothing
   */
  public PrintedFiles(
      Original original,
      String path,
      String description,
      String format,
      Map<String, String> options) {
    String name = original.name().replaceAll("[ .-]+", "_");
    table = name.equals(REJECTS) ? "imported_" + name : name;
    printed = table;
    if (!description.isBlank()) {
      source.put("description", description);
    }
    Node.Mapping all = Node.mapping().put("path", "${input}");
    options.forEach((key, value) -> all.put(key, optionValue(value)));
    source
        .put("connector", "filesystem")
        .put("format", format)
        .put("options", all)
        .put("columns", columns);
    // Flink would take what comes before a colon for the name of a file system.
    String local = path.matches("[^/]{2,}:.*") ? "./" + path : path;
    Node.Mapping input = Node.flowMapping().put("type", "STRING").put("default", local);
    spec.put("millrace", "1")
        .put("params", Node.mapping().put("input", input))
        .put("sources", Node.mapping().put(table, source))
        .put("views", views)
        .put("sinks", sinks);
  }

  /** A lone mark such as a point is easy to miss without quotes. */
  private static Node optionValue(String value) {
    return value.matches("\\p{Punct}") ? Node.quoted(value) : Node.text(Options.literal(value));
  }

  public void add(Column column) {
    String type = TypeText.of(column.type());
    columns.put(
        column.name(),
        column.description().isBlank()
            ? Node.text(type)
            : Node.flowMapping().put("type", type).put("description", column.description()));
    List<String> remarks = column.remarks();
    if (remarks.size() == 1
        && column.description().isBlank()
        && (column.name() + type + remarks.get(0)).length() < 88) {
      columns.remark(remarks.get(0));
    } else {
      remarks.forEach(columns::comment);
    }
  }

  /** Adds a comment above the columns. */
  public void commentOnColumns(String text) {
    source.comment(text);
  }

  /** Prints the bad rows too, instead of stopping at the first. */
  public void reject() {
    rejects = true;
  }

  /** Prints a view of the source in its place, and returns the view for its other keys. */
  public Node.Mapping view(String suffix) {
    Node.Mapping view = Node.mapping().put("from", table);
    printed = table + "_" + suffix;
    views.put(printed, view);
    return view;
  }

  public Node.Mapping finish() {
    sinks.put(printed, print(printed));
    if (rejects) {
      source.put("on-error", "reject");
      sinks.put(REJECTS, print(REJECTS));
    }
    return spec;
  }

  private static Node print(String from) {
    return Node.flowMapping().put("from", from).put("connector", "print");
  }
}
