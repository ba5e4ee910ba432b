package dev.millrace.runtime.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.local.StopRequest;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A user who types one {@code job} command for a generated pipeline. */
public final class Terminal {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final Pipeline pipeline;
  private Predicate<String> hasSeenEnough = shown -> false;
  private int status = -1;

  public Terminal(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Looks at the output now and then while the job runs, and presses Ctrl-C once this holds. */
  public Terminal watching(Predicate<String> condition) {
    hasSeenEnough = condition;
    return this;
  }

  public Terminal run(List<String> words) {
    Instant deadline = Instant.now().plus(PATIENCE);
    StopRequest.Source keyboard =
        () ->
            () -> {
              if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("the job is still running, after printing:\n" + out());
              }
              return hasSeenEnough.test(out()) ? StopRequest.ORDERLY : StopRequest.NONE;
            };
    status =
        new JobCommand(
                new Pipelines(() -> Stream.of(pipeline)),
                Map.of(),
                new Console(out, err, false),
                keyboard)
            .execute(words);
    return this;
  }

  public int status() {
    return status;
  }

  public String out() {
    return out.toString(UTF_8);
  }

  public String err() {
    return err.toString(UTF_8);
  }
}
