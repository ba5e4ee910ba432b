package dev.millrace.benchmarks.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** {@code NAME.sql}, and perhaps the same as a spec in {@code NAME.yaml}. */
public record Query(Path checkout, Family family, String name) {
  /** Takes {@code FAMILY/NAME}. */
  public static Query at(Path checkout, String path) {
    String[] parts = path.split("/", 2);
    return new Query(checkout, Family.named(parts[0]), parts[1]);
  }

  public Query sibling(String other) {
    return new Query(checkout, family, other);
  }

  public String sql() throws IOException {
    return Files.readString(family.file(checkout, name + ".sql"));
  }

  /** The whole script for Flink: the family's tables, and then the query. */
  public String script() throws IOException {
    return Files.readString(family.tables(checkout, ".sql")) + "\n" + sql();
  }

  /** Empty for a query whose spec is imported from its script. */
  public Optional<String> spec() throws IOException {
    Path file = family.file(checkout, name + ".yaml");
    return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
  }

  /** The file that its {@link #spec} includes. */
  public Path included() {
    return family.tables(checkout, ".yaml");
  }

  public boolean isBatch() throws IOException {
    return script().contains("SET 'execution.runtime-mode' = 'batch';");
  }

  public boolean reads(String table) throws IOException {
    return sql().matches("(?s).*(FROM|JOIN|TABLE) " + table + "\\b.*");
  }

  public boolean hasParam(String param) throws IOException {
    return script().contains("${" + param + "}");
  }
}
