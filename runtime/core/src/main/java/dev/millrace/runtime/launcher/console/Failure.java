package dev.millrace.runtime.launcher.console;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.UsageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.runtime.JobException;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.util.SerializedThrowable;

/** What went wrong, without the layers that Flink wraps around it. */
public final class Failure {
  private static final int MOST_CAUSES = 3;
  private static final int MOST_LINES_OF_ROOT = 4;
  private static final int LONGEST_LINE = 300;
  private static final List<Class<?>> WRAPPERS =
      List.of(
          CompletionException.class,
          ExecutionException.class,
          JobException.class,
          JobExecutionException.class);

  /** The outermost first. */
  private final List<Throwable> causes = new ArrayList<>();

  public Failure(Throwable thrown) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Throwable cause = SerializedThrowable.get(thrown, loader);
    while (cause != null && !causes.contains(cause)) {
      causes.add(cause);
      cause = SerializedThrowable.get(cause.getCause(), loader);
    }
  }

  public boolean anyCause(Predicate<Throwable> test) {
    return causes.stream().anyMatch(test);
  }

  /** Whether the call was wrong, rather than the job. */
  public boolean isUsage() {
    return anyCause(Failure::isWrongCall);
  }

  /** The cause in a few lines. Each message is redacted before it is cut short. */
  public String describe(UnaryOperator<String> redact) {
    for (Throwable cause : causes) {
      if (cause instanceof DataException || isWrongCall(cause)) {
        return redact.apply(String.valueOf(cause.getMessage()));
      }
    }
    Deque<String> told = new ArrayDeque<>();
    told.add(shorten(redact.apply(root()), MOST_LINES_OF_ROOT) + inUsersFunction());
    for (int i = causes.size() - 2; i >= 0 && told.size() < MOST_CAUSES; i--) {
      if (addsSomething(causes.get(i), causes.get(i + 1))) {
        told.addFirst(shorten(redact.apply(String.valueOf(causes.get(i).getMessage())), 1));
      }
    }
    return String.join("\n  because: ", told);
  }

  /** The innermost cause, which is the same each time that the same thing goes wrong. */
  public String root() {
    Throwable root = causes.get(causes.size() - 1);
    String kind = root.getClass().getSimpleName();
    return root.getMessage() == null ? kind : kind + ": " + root.getMessage();
  }

  /**
   * The place in a function of the user's own, if the code that Flink generated was calling one.
   */
  private String inUsersFunction() {
    StackTraceElement[] frames = causes.get(causes.size() - 1).getStackTrace();
    return IntStream.range(1, frames.length)
        .filter(
            index ->
                !frames[index].getClassName().contains(".")
                    && frames[index - 1]
                        .getClassName()
                        .matches(
                            "(?!java\\.|org\\.apache\\.flink\\.|dev\\.millrace\\.runtime\\.).*\\..*"))
        .mapToObj(index -> "\n  in the function " + frames[index - 1])
        .findFirst()
        .orElse("");
  }

  /** The build has checked the spec, so a value that Flink cannot parse came with the call. */
  private static boolean isWrongCall(Throwable cause) {
    return cause instanceof UsageException
        || (cause instanceof IllegalArgumentException
            && String.valueOf(cause.getMessage()).matches("Could not parse value .* for key .*"));
  }

  private static boolean addsSomething(Throwable outer, Throwable inner) {
    String message = outer.getMessage();
    return message != null
        && !message.equals(inner.toString())
        && !message.equals(inner.getMessage())
        && WRAPPERS.stream().noneMatch(wrapper -> wrapper.isInstance(outer));
  }

  private static String shorten(String message, int mostLines) {
    return message
        .lines()
        .filter(line -> !line.isBlank())
        .limit(mostLines)
        .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
        .collect(joining("\n    "));
  }
}
