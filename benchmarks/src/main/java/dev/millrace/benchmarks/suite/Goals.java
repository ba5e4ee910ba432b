package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.race.Race;
import dev.millrace.benchmarks.race.Sample;
import dev.millrace.benchmarks.race.Timing;
import dev.millrace.benchmarks.workload.Query;
import dev.millrace.benchmarks.workload.Workload;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Times Maven goals, in projects of so many specs. */
final class Goals {
  private Goals() {}

  /** The query that every such project has. */
  static Query first(Options options) {
    return Query.at(options.checkout(), "nexmark/q3");
  }

  /**
   * A project with the specs of the streaming and features suites that need no further dependency,
   * and copies of them if those are too few.
   */
  static Project project(Options options, String name, int specs)
      throws IOException, InterruptedException {
    Set<Query> distinct = new LinkedHashSet<>(List.of(first(options)));
    for (Options.Suite suite : List.of(Options.Suite.STREAMING, Options.Suite.FEATURES)) {
      for (Workload workload : Workload.listedFor(options.checkout(), suite.label())) {
        if (!workload.query().hasParam("database") && !workload.query().hasParam("archive")) {
          distinct.add(workload.query());
        }
      }
    }
    List<Query> queries = List.copyOf(distinct);
    Map<String, String> files = new HashMap<>();
    for (int index = 0; index < specs; index++) {
      String copy = index < queries.size() ? "" : "copy-" + index + "-of-";
      Specs.of(options, queries.get(index % queries.size()))
          .forEach((file, text) -> files.put(file.startsWith("_") ? file : copy + file, text));
    }
    Project project = new Project(options, name, List.of(JobJar.COORDINATES));
    project.fill(Project.SPECS, files);
    return project;
  }

  /**
   * Runs Maven, and takes its time from the start of one of Millrace's goals to the build's end.
   */
  static Race.Finish timeFrom(String goal, Project project, String... arguments)
      throws IOException, InterruptedException {
    Timing timing = project.maven(arguments);
    double before = timing.secondsUntil(line -> line.matches(".*--- millrace.*:" + goal + " .*"));
    double after = timing.secondsUntil(line -> line.contains("BUILD SUCCESS"));
    return new Race.Finish(
        new Sample(after - before, before, timing.seconds(), Double.NaN), Optional.empty());
  }
}
