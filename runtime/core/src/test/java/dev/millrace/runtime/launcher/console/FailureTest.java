package dev.millrace.runtime.launcher.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import org.apache.flink.runtime.JobException;
import org.apache.flink.util.SerializedThrowable;
import org.junit.jupiter.api.Test;

class FailureTest {
  @Test
  void leavesOutWrappersAndKeepsWhatExplainsTheRoot() {
    Exception connector =
        new IOException("cannot open db\nOptions:", new ConnectException("refused"));
    Exception thrown =
        new CompletionException(
            new SerializedThrowable(new JobException("Recovery is suppressed", connector)));

    assertThat(new Failure(thrown).describe(UnaryOperator.identity()))
        .isEqualTo("cannot open db\n  because: ConnectException: refused");
  }

  @Test
  void redactsBeforeItCutsALongMessage() {
    Failure failure = new Failure(new IOException("x".repeat(280) + "open-sesame-now"));

    assertThat(failure.describe(new Secrets(List.of("open-sesame-now"))::redact))
        .doesNotContain("open");
  }

  @Test
  void aFailureInAUsersFunctionNamesIt() {
    Throwable failure = new NullPointerException("text is null");
    failure.setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement("java.util.Objects", "requireNonNull", "Objects.java", 1),
          new StackTraceElement("demo.Mask", "eval", "Mask.java", 7),
          new StackTraceElement("StreamExecCalc$12", "processElement", null, -1)
        });

    assertThat(new Failure(failure).describe(text -> text))
        .isEqualTo(
            "NullPointerException: text is null\n  in the function demo.Mask.eval(Mask.java:7)");
  }
}
