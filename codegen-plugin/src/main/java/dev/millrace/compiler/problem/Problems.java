package dev.millrace.compiler.problem;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The problems of one build. A file that several specs include has its problems listed once. */
public final class Problems {
  private final Map<String, Problem> found = new LinkedHashMap<>();
  private int failures;

  public void add(Problem problem) {
    found.putIfAbsent(problem.location() + problem.message(), withInvisibleCause(problem));
    if (problem.isError()) {
      failures++;
    }
  }

  /** Does a piece of work, and notes the problem if it is abandoned. */
  public <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Abandoned abandoned) {
      abandoned.problem().ifPresent(this::add);
      failures++;
      return Optional.empty();
    }
  }

  /** As {@link #attempt}, for work without a result. */
  public void check(Runnable work) {
    var unused =
        attempt(
            () -> {
              work.run();
              return true;
            });
  }

  /** Does the work for every item, and is abandoned afterwards if any failed. */
  public <I, T> List<T> each(Collection<I> items, Function<I, T> work) {
    List<T> results = eachThatWorks(items, work);
    if (results.size() < items.size()) {
      throw Abandoned.quietly();
    }
    return results;
  }

  /** Does the work for every item, and leaves out those that fail. */
  public <I, T> List<T> eachThatWorks(Collection<I> items, Function<I, T> work) {
    List<T> results = new ArrayList<>();
    items.forEach(item -> attempt(() -> work.apply(item)).ifPresent(results::add));
    return results;
  }

  /** Grows with every error and abandoned piece of work, so that a stage can tell if it had any. */
  public int failures() {
    return failures;
  }

  public boolean hasErrors() {
    return found.values().stream().anyMatch(Problem::isError);
  }

  /** By file and place. */
  public List<Problem> sorted() {
    return found.values().stream()
        .sorted(
            Comparator.comparing((Problem problem) -> problem.location().file().path())
                .thenComparingInt(problem -> problem.location().line())
                .thenComparingInt(problem -> problem.location().start()))
        .toList();
  }

  /** Text copied from a web page has no-break spaces, and YAML may notice one only a line later. */
  private static Problem withInvisibleCause(Problem problem) {
    int last = problem.location().line();
    int first = problem.kind() == ProblemKind.YAML_SYNTAX ? Math.max(1, last - 1) : last;
    return IntStream.rangeClosed(first, last)
        .filter(
            line ->
                problem.isError() && problem.location().file().line(line).indexOf('\u00a0') >= 0)
        .mapToObj(
            line ->
                problem.hint(
                    "line "
                        + line
                        + " holds a no-break space, which is no space to YAML or SQL; type it again"))
        .findFirst()
        .orElse(problem);
  }
}
