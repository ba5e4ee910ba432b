package dev.millrace.benchmarks;

import dev.millrace.benchmarks.race.Race;
import dev.millrace.benchmarks.race.Result;
import dev.millrace.benchmarks.race.ResultFile;
import dev.millrace.benchmarks.race.Tables;
import dev.millrace.benchmarks.suite.Suites;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Runs the chosen suites, and prints their tables. It exits with 1 if any contestant failed. */
public final class Benchmark {
  private final Options options;
  private final ResultFile file;
  private final List<Result> results = new ArrayList<>();

  private Benchmark(Options options) {
    this.options = options;
    this.file = new ResultFile(options.results());
  }

  public static void main(String[] arguments) throws Exception {
    // Standard output is for the tables alone, whatever a generator prints.
    PrintStream tables = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Options options;
    try {
      options = Options.ofSystem();
    } catch (IllegalArgumentException e) {
      System.err.println("A property is wrong: " + e.getMessage());
      System.exit(2);
      return;
    }
    Benchmark benchmark = new Benchmark(options);
    boolean succeeded = options.runs() == 0 || benchmark.run();
    benchmark.print(tables);
    System.exit(succeeded ? 0 : 1);
  }

  private boolean run() throws Exception {
    Suites suites = new Suites(options, this::hold);
    boolean allRan = true;
    for (Options.Suite suite : options.suites()) {
      try {
        suites.run(suite);
      } catch (IOException e) {
        // A project that does not build should not cost the other suites their turn.
        System.err.printf("The suite %s stopped: %s%n", suite.label(), e);
        allRan = false;
      }
    }
    if (allRan && results.isEmpty()) {
      System.err.println("No workload of these suites matches " + options.workloads());
    }
    return allRan
        && !results.isEmpty()
        && results.stream().allMatch(result -> result.failures().isEmpty());
  }

  private void hold(Race race) throws IOException, InterruptedException {
    Result result = race.run(options.runs());
    file.add(result);
    results.add(result);
    System.err.println(Tables.line(result));
  }

  private void print(PrintStream out) throws IOException {
    out.printf(
        "Medians, with the fastest and the slowest run, on %d cores and Java %s. A ratio is a peer's"
            + " figure over Millrace's.%n",
        Runtime.getRuntime().availableProcessors(), Runtime.version());
    for (Options.Suite suite : options.suites()) {
      List<Result> kept = file.of(suite.label());
      if (!kept.isEmpty()) {
        out.printf("%n## %s%n%n%s", suite.label(), new Tables(kept).text());
      }
    }
  }
}
