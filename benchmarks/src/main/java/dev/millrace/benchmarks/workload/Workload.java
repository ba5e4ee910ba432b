package dev.millrace.benchmarks.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A query at a size. In a suite's list it is a line of {@code FAMILY/QUERY}, the size, and any of:
 *
 * <ul>
 *   <li>{@code held-out}: nobody tunes on it, and it has a mean apart
 *   <li>{@code rocksdb}: state is in RocksDB, not on the heap
 *   <li>{@code one-task}: the parallelism is 1, not 2
 *   <li>{@code last-by=COLUMN}: the last row for each value is the final one
 *   <li>{@code reads=QUERY}: the param {@code archive} has what stock Flink writes for that query
 * </ul>
 *
 * @param size a count of input rows, or for TPC-DS the scale factor
 * @param sizeName what the size is called, in a suite that runs each workload at several
 */
public record Workload(Query query, double size, String sizeName, Map<String, String> traits) {
  private static final Set<String> TRAITS =
      Set.of("held-out", "rocksdb", "one-task", "last-by", "reads");

  public static List<Workload> listedFor(Path checkout, String suite) throws IOException {
    Path list = checkout.resolve("benchmarks/src/main/workloads/" + suite + ".txt");
    List<Workload> workloads = new ArrayList<>();
    for (String line : Files.readAllLines(list)) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      List<String> words = List.of(line.split(" +", 0));
      Map<String, String> traits = new HashMap<>();
      for (String trait : words.subList(2, words.size())) {
        String[] pair = trait.split("=", 2);
        if (!TRAITS.contains(pair[0])) {
          throw new IOException("%s: no trait '%s', in: %s".formatted(list, pair[0], line));
        }
        traits.put(pair[0], pair[pair.length - 1]);
      }
      double size = Double.parseDouble(words.get(1).replace("_", ""));
      workloads.add(new Workload(Query.at(checkout, words.get(0)), size, "", traits));
    }
    return workloads;
  }

  public Workload scaled(double factor, String name) {
    return new Workload(query, size * factor, name, traits);
  }

  public String name() {
    return query.name()
        + (isOnRocksDb() ? "-rocksdb" : "")
        + (parallelism() == 1 ? "-one-task" : "")
        + (sizeName.isEmpty() ? "" : "-" + sizeName);
  }

  public String group() {
    if (!sizeName.isEmpty()) {
      return sizeName;
    }
    return (traits.containsKey("held-out") ? "held out" : "tuned on")
        + (isOnRocksDb() ? ", RocksDB" : "")
        + (parallelism() == 1 ? ", one task" : "");
  }

  public boolean isOnRocksDb() {
    return traits.containsKey("rocksdb");
  }

  public int parallelism() {
    return traits.containsKey("one-task") ? 1 : 2;
  }

  public Optional<String> lastBy() {
    return Optional.ofNullable(traits.get("last-by"));
  }

  /** The workload whose files this one reads. */
  public Optional<Workload> writer() {
    return Optional.ofNullable(traits.get("reads"))
        .map(name -> new Workload(query.sibling(name), size, sizeName, Map.of()));
  }
}
