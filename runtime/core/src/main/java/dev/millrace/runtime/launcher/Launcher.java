package dev.millrace.runtime.launcher;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.local.Signals;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The entry point of {@code bin/job}, of the job jar and of generated classes. */
public final class Launcher {
  /** Flink's planner recurses several times for each view, and a spec may chain a thousand. */
  private static final long STACK_BYTES = 512L << 20;

  private Launcher() {}

  /**
   * Runs a {@code job} command and exits. Under {@code flink run} and in application mode the
   * arguments are a pipeline's name and its options, and the process is left to Flink.
   */
  public static void main(String... arguments) {
    launch(Pipelines.onClassPath(), List.of(arguments), List.of(arguments));
  }

  /** The {@code main} of a generated class: {@code job run NAME} with these options. */
  public static void run(Pipeline pipeline, String... options) {
    List<String> named =
        Stream.concat(Stream.of(pipeline.info().name()), Stream.of(options)).toList();
    launch(
        new Pipelines(() -> Stream.of(pipeline)),
        Stream.concat(Stream.of("run"), named.stream()).toList(),
        named);
  }

  private static void launch(Pipelines pipelines, List<String> command, List<String> underFlink) {
    if (!StreamExecutionEnvironment.areExplicitEnvironmentsAllowed()) {
      FlinkRunCommand.run(pipelines, System.getenv(), underFlink);
      return;
    }
    Console console = Console.ofProcess();
    System.setOut(console.results());
    System.setErr(console.messages());
    JobCommand job = new JobCommand(pipelines, System.getenv(), console, new Signals());
    System.exit(onLargeStack(() -> job.execute(command)));
  }

  /** Does work that plans a job, on a thread whose stack is large enough for that. */
  public static <T> T onLargeStack(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> withLargeStack(task).start()).join();
  }

  /** A thread for such work, not yet started. */
  public static Thread withLargeStack(Runnable work) {
    return new Thread(null, work, "millrace", STACK_BYTES);
  }
}
