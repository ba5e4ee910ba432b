package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.random.RandomSpec;
import dev.millrace.runtime.Tally;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Builds and runs a random spec, and holds the result against DuckDB's.
 *
 * @param setting a top-level key of the spec, which must not change the result
 */
record Trial(RandomSpec spec, String setting, int parallelism) {
  private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");

  private static final Pattern INSTANT = Pattern.compile("[-\\d]{10}T[\\d:.]+(Z|[-+][\\d:]+)");

  /** From 1 to the default, or those of {@code -Dmillrace.seeds=FIRST-LAST}. */
  static LongStream seeds(int byDefault) {
    String[] range = System.getProperty("millrace.seeds", "1-" + byDefault).split("-", -1);
    return LongStream.rangeClosed(
        Long.parseLong(range[0]), Long.parseLong(range[range.length - 1]));
  }

  void assertAgrees(Path folder) {
    List<String> differences;
    try {
      differences = differences(folder);
    } catch (RuntimeException | AssertionError failure) {
      throw new AssertionError(failure.getMessage() + "\n" + this, failure);
    }
    assertThat(differences)
        .withFailMessage(() -> differences.stream().collect(joining("\n", "", "\n" + this)))
        .isEmpty();
  }

  /** Each line that the job gave too often or too seldom, and by how much. */
  List<String> differences(Path folder) {
    Run.Outcome outcome =
        new Run(Build.of(folder, spec.files(setting)).interpreted())
            .param("data", folder)
            .parallelism(parallelism)
            .finish();
    // A print sink with several tasks puts the task's number after its name.
    List<String> changes =
        outcome.changes().stream().map(line -> line.replaceFirst("^(\\w+):\\d+>", "$1>")).toList();
    Map<String, Integer> surplus = new TreeMap<>();
    Stream.concat(
            new Run.Outcome(changes, List.of()).rows().stream(),
            outcome.tallies().stream().filter(line -> line.endsWith(Tally.DROPPED_LATE.label())))
        .forEach(line -> surplus.merge(plainNumbers(localTimes(line)), 1, Integer::sum));
    spec.expected().forEach(line -> surplus.merge(plainNumbers(line), -1, Integer::sum));
    return surplus.entrySet().stream()
        .filter(line -> line.getValue() != 0)
        .map(line -> "%s (%+d against DuckDB)".formatted(line.getKey(), line.getValue()))
        .toList();
  }

  private String localTimes(String line) {
    return INSTANT
        .matcher(line)
        .replaceAll(
            time ->
                LocalDateTime.ofInstant(OffsetDateTime.parse(time.group()).toInstant(), spec.zone())
                    .toString());
  }

  /** The engines agree on values, and not on how many zeros follow them. */
  private static String plainNumbers(String line) {
    return FRACTION
        .matcher(line)
        .replaceAll(number -> new BigDecimal(number.group()).stripTrailingZeros().toPlainString());
  }

  @Override
  public String toString() {
    return "with '%s' and parallelism %d, %s".formatted(setting, parallelism, spec);
  }
}
