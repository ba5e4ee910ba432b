package dev.millrace.benchmarks.tests;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Prints the time of each kind of test. Each kind has a JVM of its own, so none warms another. */
public final class TestSpeed {
  private TestSpeed() {}

  /** Takes the number of tests to time after the first and, to time one kind here, its name. */
  public static void main(String[] arguments) throws Exception {
    int rounds = Integer.parseInt(arguments[0]);
    if (arguments.length > 1) {
      time(TestKind.valueOf(arguments[1]), rounds);
      System.exit(0);
    }
    System.out.printf(
        "Seconds, with %d tests after the first, on %d cores and Java %s%n%n",
        rounds, Runtime.getRuntime().availableProcessors(), Runtime.version());
    System.out.println("| test | first | median after it | fastest | slowest |");
    System.out.println("| --- | --- | --- | --- | --- |");
    for (TestKind kind : TestKind.values()) {
      List<String> command =
          new ArrayList<>(
              List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
      command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
      command.addAll(
          List.of(
              "-cp",
              System.getProperty("java.class.path"),
              TestSpeed.class.getName(),
              arguments[0],
              kind.name()));
      if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
        throw new IllegalStateException(kind + " failed");
      }
    }
  }

  private static void time(TestKind kind, int rounds) throws Exception {
    double[] seconds = new double[rounds + 1];
    for (int round = 0; round <= rounds; round++) {
      long start = System.nanoTime();
      kind.run(round);
      seconds[round] = (System.nanoTime() - start) / 1e9;
    }
    double[] later = Arrays.stream(seconds).skip(1).sorted().toArray();
    double median = (later[(rounds - 1) / 2] + later[rounds / 2]) / 2;
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %.3f | %.3f | %.3f |%n",
        kind.label(),
        seconds[0],
        median,
        later[0],
        later[rounds - 1]);
  }
}
