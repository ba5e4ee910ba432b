package dev.millrace.benchmarks.race;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The figures of every run, with a line of JSON added as each race ends. */
public record ResultFile(Path path) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public void add(Result result) throws IOException {
    Files.createDirectories(path.toAbsolutePath().getParent());
    Files.writeString(
        path,
        JSON.writeValueAsString(result) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  /** The newest result of each workload of a suite. */
  public List<Result> of(String suite) throws IOException {
    Map<String, Result> newest = new LinkedHashMap<>();
    for (String line : Files.exists(path) ? Files.readAllLines(path) : List.<String>of()) {
      Result result = JSON.readValue(line, Result.class);
      if (result.title().suite().equals(suite)) {
        newest.put(result.title().workload(), result);
      }
    }
    return List.copyOf(newest.values());
  }
}
