package dev.millrace.runtime.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.local.StopRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One {@code job} command, running in the test's process. */
final class JobCall {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final AtomicReference<StopRequest> stop = new AtomicReference<>(StopRequest.NONE);
  private final List<Pipeline> pipelines;
  private Map<String, String> variables = Map.of();
  private OutputStream results = out;
  private boolean terminal;
  private CompletableFuture<Integer> status = new CompletableFuture<>();

  JobCall(Pipeline... pipelines) {
    this.pipelines = List.of(pipelines);
  }

  JobCall withVariable(String name, String value) {
    variables = Map.of(name, value);
    return this;
  }

  JobCall onTerminal() {
    terminal = true;
    return this;
  }

  JobCall writingFailsWith(String message) {
    results =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(message);
          }
        };
    return this;
  }

  JobCall start(Object... arguments) {
    Console console = new Console(results, err, terminal);
    JobCommand job =
        new JobCommand(new Pipelines(pipelines::stream), variables, console, () -> stop::get);
    PrintStream standardOutput = System.out;
    System.setOut(console.results());
    status =
        CompletableFuture.supplyAsync(
                () -> job.execute(Stream.of(arguments).map(String::valueOf).toList()),
                task -> new Thread(task).start())
            .whenComplete((code, failure) -> System.setOut(standardOutput));
    return this;
  }

  JobCall run(Object... arguments) {
    start(arguments).status();
    return this;
  }

  JobCall await(Predicate<JobCall> condition) {
    Waiting.until(() -> condition.test(this) || status.isDone());
    assertThat(condition.test(this)).as(this::err).isTrue();
    return this;
  }

  JobCall stop(StopRequest request) {
    stop.set(request);
    status();
    return this;
  }

  JobCall exits(int expected) {
    assertThat(status()).as(this::err).isEqualTo(expected);
    return this;
  }

  List<String> out() {
    return out.toString(UTF_8).lines().toList();
  }

  String err() {
    return err.toString(UTF_8);
  }

  private int status() {
    return status.orTimeout(3, TimeUnit.MINUTES).join();
  }
}
