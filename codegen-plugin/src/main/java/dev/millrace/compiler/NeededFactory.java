package dev.millrace.compiler;

import java.util.List;

/**
 * A factory that a pipeline looks for when it starts. It uses the JDK alone, so that a mojo can
 * read it.
 *
 * @param name that of the connector, format or database, as the spec has it
 */
public record NeededFactory(String className, String name, String pipeline) {
  static final String DIALECTS = "org.apache.flink.connector.jdbc.core.database.JdbcFactory";

  /** The interfaces under which a jar lists its factories. */
  public static final List<String> SERVICES =
      List.of("org.apache.flink.table.factories.Factory", DIALECTS, "java.sql.Driver");

  public static NeededFactory parse(String line) {
    List<String> parts = List.of(line.split("\t", 3));
    return new NeededFactory(parts.get(0), parts.get(1), parts.get(2));
  }

  public String line() {
    return String.join("\t", className, name, pipeline);
  }
}
