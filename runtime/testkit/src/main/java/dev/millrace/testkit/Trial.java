package dev.millrace.testkit;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.testkit.compare.Comparison;
import dev.millrace.testkit.compare.Differences;
import dev.millrace.testkit.run.JobFailed;
import dev.millrace.testkit.run.TestRun;
import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.Expectation;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Step;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import dev.millrace.testkit.script.TextRow;
import dev.millrace.testkit.update.TestFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** Runs one test, and fails with every expectation that does not hold. */
final class Trial {
  private static final ClassValue<Subject> SUBJECTS =
      new ClassValue<>() {
        @Override
        protected Subject computeValue(Class<?> pipeline) {
          return new Subject(Wiring.beside(pipeline), pipeline.getClassLoader());
        }
      };

  private final Pipeline pipeline;
  private final Script script;
  private final boolean updates;
  private final List<String> faults = new ArrayList<>();
  private int firstLine;

  /**
   * Prepares a run.
   *
   * @param updates whether actual rows are written into the test file instead of failing it
   */
  Trial(Pipeline pipeline, Script script, boolean updates) {
    this.pipeline = pipeline;
    this.script = script;
    this.updates = updates;
  }

  static Subject subjectOf(Pipeline pipeline) {
    return SUBJECTS.get(pipeline.getClass());
  }

  /** Returns what is read from the job once it has ended, unless it is meant to fail. */
  <T> Optional<T> run(Function<TestRun, T> reader) {
    Script.Failure expected = script.failure();
    Optional<T> result = Optional.empty();
    Throwable cause = null;
    Deque<Step> ahead = new ArrayDeque<>(script.steps());
    try (TestRun run = new TestRun(pipeline, subjectOf(pipeline), script)) {
      for (; !ahead.isEmpty(); ahead.remove()) {
        take(ahead.element(), run);
      }
      run.finish();
      script.expected().forEach(each -> check(each, List.of("expect"), run));
      result = Optional.of(reader.apply(run));
      if (expected != null) {
        fault(
            expected.line(),
            "the job ended well, but was expected to fail with: " + expected.text());
      }
    } catch (JobFailed failure) {
      cause = failure.getCause();
      if (expected == null) {
        fault(script.origin().line(), "the job failed: " + failure.getMessage());
      } else if (!String.valueOf(failure.getMessage()).contains(expected.text())) {
        fault(
            expected.line(),
            "the job failed with another message\n\n  expected a part: %s\n  actual: %s\n"
                .formatted(expected.text(), failure.getMessage()));
      } else {
        ahead.stream()
            .filter(Step.Check.class::isInstance)
            .map(step -> ((Step.Check) step).expected().get(0))
            .forEach(
                missed -> fault(missed.line(), "the job failed before this could be compared"));
      }
    } catch (Mistake mistake) {
      fault(script.origin().line(), String.valueOf(mistake.getMessage()));
    }
    if (!faults.isEmpty()) {
      throw failure(cause);
    }
    return result;
  }

  private void take(Step step, TestRun run) {
    if (step instanceof Step.Rows rows) {
      run.give(rows);
    } else if (step instanceof Step.Watermark watermark) {
      run.advance(watermark);
    } else if (step instanceof Step.Check check) {
      check.expected().forEach(each -> check(each, List.of("given", check.place(), "expect"), run));
    } else {
      run.restart();
    }
  }

  private void check(Expectation expectation, List<Object> section, TestRun run) {
    Target target = expectation.target();
    Columns columns = run.columns(target);
    List<TextRow> expected = expectation.rows().stream().map(columns::respelled).toList();
    Comparison comparison =
        expectation.form() == Expectation.Form.CHANGES
            ? Comparison.of(columns, expected, run.changes(target), () -> run.key(target))
            : Comparison.of(
                columns, expected, run.rows(target), run.isSorted(target) ? List::of : null);
    if (comparison.holds()) {
      return;
    }
    String file = script.origin().path();
    String obstacle = "";
    if (updates && file != null) {
      List<Object> path = new ArrayList<>(List.of("tests", script.name()));
      path.addAll(section);
      path.addAll(List.of(expectation.key(), expectation.form().word()));
      try {
        TestFile.update(Path.of(file), path, expectation, comparison);
        System.out.printf(
            "%s: updated the %s of %s in '%s'%n",
            script.origin().file(), expectation.form().word(), target, script.name());
        return;
      } catch (Mistake mistake) {
        obstacle = "\nThe file was not updated: " + mistake.getMessage() + "\n";
      }
    }
    fault(expectation.line(), Differences.of(comparison, expectation) + obstacle);
  }

  private void fault(int line, String message) {
    firstLine = faults.isEmpty() ? line : firstLine;
    faults.add(script.origin().file() + ":" + line + ": " + message);
  }

  /** For a test file, the one frame that helps is its line. Flink's own causes are many pages. */
  private AssertionError failure(@Nullable Throwable cause) {
    AssertionError error =
        new AssertionFailedError(String.join("\n", faults), ExceptionUtils.getRootCause(cause));
    String path = script.origin().path();
    if (path != null) {
      error.setStackTrace(
          new StackTraceElement[] {
            new StackTraceElement(
                pipeline.info().name(),
                "test",
                String.valueOf(Path.of(path).getFileName()),
                firstLine)
          });
    }
    return error;
  }
}
