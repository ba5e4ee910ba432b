package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.workload.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds or imports the specs of queries. */
final class Specs {
  private Specs() {}

  /** The query's spec and what that includes, by their files' names. */
  static Map<String, String> of(Options options, Query query)
      throws IOException, InterruptedException {
    Map<String, String> files = new HashMap<>();
    Optional<String> written = query.spec();
    if (written.isPresent()) {
      files.put(query.included().getFileName().toString(), Files.readString(query.included()));
    }
    files.put(
        query.name() + ".yaml", written.isPresent() ? written.get() : imported(options, query));
    return files;
  }

  /** An import is kept until its script changes. */
  private static String imported(Options options, Query query)
      throws IOException, InterruptedException {
    Project project = new Project(options, "imports", List.of());
    Path script = project.file(query.name() + ".sql");
    Path spec = project.file(Project.SPECS).resolve(query.name() + ".yaml");
    if (!Files.exists(spec) || !Files.readString(script).equals(query.script())) {
      System.err.println("Importing " + script.getFileName());
      Files.deleteIfExists(spec);
      Files.writeString(script, query.script());
      project.maven("millrace:import", "-Dfrom=" + script);
    }
    return Files.readString(spec);
  }
}
