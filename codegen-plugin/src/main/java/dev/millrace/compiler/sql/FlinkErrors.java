package dev.millrace.compiler.sql;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.runtime.DataException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Takes from one of Flink's exceptions the sentence that a spec's author needs. */
public final class FlinkErrors {
  private static final int LONGEST = 400;

  private FlinkErrors() {}

  /** The messages of a failure and all its causes, for looking in. */
  public static String all(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .map(cause -> String.valueOf(cause.getMessage()))
        .collect(joining("\n"));
  }

  /** The innermost cause that has something to say, on one line. */
  public static String brief(Throwable failure) {
    String message =
        cause(failure, DataException.class)
            .map(Throwable::getMessage)
            .or(
                () ->
                    ExceptionUtils.getThrowableList(failure).stream()
                        .map(Throwable::getMessage)
                        .filter(text -> text != null && !text.isBlank())
                        .reduce((outer, inner) -> inner))
            .orElse("Flink gives no reason");
    if (message.contains("exception indicates that the query uses an unsupported SQL feature")
        || message.startsWith("There are not enough rules")) {
      return "Flink has no operator for this query";
    }
    String line =
        message
            .replaceAll("(From|At) line \\d+, column \\d+( to line \\d+, column \\d+)?: ", "")
            .replaceAll("`?default_catalog`?\\.`?(sources|sinks)\\w*`?\\.", "")
            .replaceAll(
                "(?s)\\s*(Supported form\\(s\\)|The physical plan is|Table options are|Available factories are|Was expecting).*",
                "")
            .replace("VARCHAR(2147483647)", "STRING")
            .replaceAll("\\s+", " ")
            .strip();
    return StringUtils.abbreviate(line.replaceFirst("\\.$", ""), LONGEST);
  }

  public static <T extends Throwable> Optional<T> cause(Throwable failure, Class<T> type) {
    return Optional.ofNullable(ExceptionUtils.throwableOfType(failure, type));
  }

  /** Calls into Flink, and returns its objection if it has one. */
  public static Optional<Throwable> failureOf(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (Exception | AssertionError | StackOverflowError | LinkageError failure) {
      return Optional.of(failure);
    }
  }

  /**
   * Calls into Flink, and gives up with a problem if it objects. Calcite objects with assertion
   * errors too, and to deep nesting with a full stack.
   */
  public static <T> T guard(Supplier<T> work, Function<Throwable, Problem> problem) {
    try {
      return work.get();
    } catch (Abandoned abandoned) {
      throw abandoned;
    } catch (Exception | AssertionError | StackOverflowError | LinkageError failure) {
      throw problem.apply(failure).abandon();
    }
  }
}
