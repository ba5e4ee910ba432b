package dev.millrace.benchmarks.suite;

import static dev.millrace.benchmarks.race.Contestant.MILLRACE;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.race.Race;
import dev.millrace.benchmarks.workload.Inputs;
import dev.millrace.benchmarks.workload.Query;
import dev.millrace.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The features that are Maven goals, at one size. They have no peer. */
final class ToolRaces {
  private static final int LARGE_COUNT = 10;
  private static final int LARGE_EVENTS = 1_000_000;

  /** A test of {@link Goals#first}, with its number. */
  private static final String TEST =
      """
        the seller of auction %1$d is local:
          given:
            - persons: [{id: 1, name: Ann, state: CA, joined_at: "2024-03-10 10:00:00"}]
            - auctions: [{id: %1$d, seller: 1, category: 10, opened_at: "2024-03-10 10:00:01"}]
          expect:
            result:
              rows: [{name: Ann, auction: %1$d}]
      """;

  private final Options options;
  private final Track track;
  private final Options.Size size;

  /** How many specs, tests or queries there are. */
  private final int count;

  ToolRaces(Options options, Track track, Options.Size size) {
    this.options = options;
    this.track = track;
    this.size = size;
    this.count = (int) Math.ceil(LARGE_COUNT * size.factor() * options.scale());
  }

  void run() throws Exception {
    long events = Math.round(LARGE_EVENTS * size.factor() * options.scale());
    hold("package", count, this::packaging);
    hold("report", count, this::reporting);
    hold("spec-tests", count, this::testing);
    hold("import-sql", count, this::importingSql);
    hold("import-json", events, () -> importingJson(events));
  }

  private void hold(String tool, long amount, Callable<Race.Attempt> preparation) throws Exception {
    String name = tool + "-" + size.label();
    if (options.selects(name) && options.contestants().contains(MILLRACE)) {
      track.hold(
          new Race(
              new Race.Title(Options.Suite.FEATURES.label(), size.label(), name, (double) amount),
              List.of(new Race.Entrant(MILLRACE.label(), preparation.call()))));
    }
  }

  private Race.Attempt packaging() throws IOException, InterruptedException {
    Project project = Goals.project(options, "tools", count);
    return round -> {
      project.delete("target/millrace");
      project.delete("target/sample-project-job.jar");
      return Goals.timeFrom("package", project, "package", "-Dmaven.test.skip");
    };
  }

  private Race.Attempt reporting() throws IOException, InterruptedException {
    Project project = Goals.project(options, "tools", count);
    return round -> {
      project.delete("target/millrace-report");
      return Goals.timeFrom("report", project, "millrace:report");
    };
  }

  /** From generating the tests' classes to the end of their run. */
  private Race.Attempt testing() throws IOException, InterruptedException {
    Project project = Goals.project(options, "tests", 1);
    StringBuilder tests = new StringBuilder("tests:\n");
    for (int number = 1; number <= count; number++) {
      tests.append(TEST.formatted(number));
    }
    project.fill(
        "src/test/pipelines", Map.of(Goals.first(options).name() + ".test.yaml", tests.toString()));
    return round -> {
      project.delete("target/generated-test-sources");
      return Goals.timeFrom("generate-tests", project, "test", "-DfailIfNoTests");
    };
  }

  /** One script, with Nexmark's queries 0 to 8 over and over. */
  private Race.Attempt importingSql() throws IOException {
    Query first = Query.at(options.checkout(), "nexmark/q0");
    StringBuilder script = new StringBuilder(first.script());
    for (int number = 1; number < count; number++) {
      script.append(first.sibling("q" + number % 9).sql());
    }
    return importing(Files.writeString(options.work().resolve("queries.sql"), script));
  }

  private Race.Attempt importingJson(long events) throws Exception {
    Workload bids = new Workload(Goals.first(options).sibling("q0"), (double) events, "", Map.of());
    return importing(new Inputs(options.data()).of(bids).resolve("bids.json"));
  }

  private Race.Attempt importing(Path original) throws IOException {
    Project project = new Project(options, "importing", List.of());
    return round -> {
      project.delete(Project.SPECS);
      return Goals.timeFrom("import", project, "millrace:import", "-Dfrom=" + original);
    };
  }
}
