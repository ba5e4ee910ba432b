package dev.millrace.testkit.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One test.
 *
 * @param environment empty for none
 * @param expected what holds once the input has ended
 * @param failure the failure that is expected instead
 * @param read the sources and views whose rows a test in Java looks at by itself
 */
public record Script(
    String name,
    Origin origin,
    String environment,
    Map<String, String> params,
    List<Step> steps,
    List<Expectation> expected,
    @Nullable Failure failure,
    Set<String> read) {

  /**
   * Where a test is written.
   *
   * @param file as messages show it
   * @param path the test file, or nothing for a test in Java
   */
  public record Origin(String file, @Nullable String path, int line) {}

  /** A part of the message with which the job fails. */
  public record Failure(String text, int line) {}

  /** The tests of one file, as the build leaves them beside their class. */
  public record Suite(List<Script> tests) {
    public static final String SUFFIX = ".tests.json";
  }

  /** The rows for each relation that has any step of rows. */
  public Map<String, List<TextRow>> given() {
    Map<String, List<TextRow>> given = new TreeMap<>();
    for (Step step : steps) {
      if (step instanceof Step.Rows rows) {
        given.computeIfAbsent(rows.relation(), name -> new ArrayList<>()).addAll(rows.rows());
      }
    }
    return given;
  }

  /** The sources and views whose rows the test looks at. */
  public Set<String> watched() {
    Set<String> watched = new TreeSet<>(read);
    Stream.concat(
            steps.stream()
                .flatMap(
                    step ->
                        step instanceof Step.Check check
                            ? check.expected().stream()
                            : Stream.empty()),
            expected.stream())
        .map(Expectation::target)
        .filter(target -> !target.sink())
        .forEach(target -> watched.add(target.name()));
    return watched;
  }
}
