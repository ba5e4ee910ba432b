package dev.millrace.benchmarks.race;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One workload, and those who run it. The first is the one that the others are compared with. */
public record Race(Title title, List<Entrant> entrants) {
  /**
   * What a race is listed as.
   *
   * @param group the workloads of a suite that share a geometric mean
   * @param size the rows of the input, or whatever else the workload counts
   */
  public record Title(String suite, String group, String workload, double size) {}

  /** A contestant, ready to run this workload. */
  public record Entrant(String name, Attempt attempt) {}

  /** Runs a workload once. Rounds count from 0. */
  public interface Attempt {
    Finish run(int round) throws Exception;
  }

  /** How a run went, with its rows if it has any to compare. */
  public record Finish(Sample sample, Optional<Rows> rows) {}

  /** Lets the entrants take turns. One that fails, or gives other rows, is out and has no times. */
  public Result run(int rounds) throws InterruptedException {
    Map<String, List<Sample>> samples = new LinkedHashMap<>();
    Map<String, String> failures = new LinkedHashMap<>();
    Map<String, Rows> firstRows = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Entrant entrant : entrants) {
        String name = entrant.name();
        if (failures.containsKey(name)) {
          continue;
        }
        try {
          Finish finish = entrant.attempt().run(round);
          finish.rows().ifPresent(rows -> compare(name, rows, firstRows));
          samples.computeIfAbsent(name, unused -> new ArrayList<>()).add(finish.sample());
        } catch (InterruptedException e) {
          throw e;
        } catch (Exception e) {
          System.err.printf("%s failed at %s: %s%n", name, title.workload(), e);
          failures.put(name, e.toString().lines().findFirst().orElseThrow());
          samples.remove(name);
        }
      }
    }
    return new Result(title, samples, failures);
  }

  private static void compare(String name, Rows rows, Map<String, Rows> firstRows) {
    firstRows.putIfAbsent(name, rows);
    Map.Entry<String, Rows> first = firstRows.entrySet().iterator().next();
    Optional<String> difference = rows.differenceFrom(first.getValue());
    if (difference.isPresent()) {
      throw new IllegalStateException(
          "Its rows differ from those of %s: %s".formatted(first.getKey(), difference.get()));
    }
  }
}
