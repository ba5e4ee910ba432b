package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.job.StartListener;
import dev.millrace.benchmarks.job.StartMark;
import dev.millrace.benchmarks.race.Timing;
import dev.millrace.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Where jobs run and read. Unless a method is overridden, that is in one process, from files. */
interface Venue extends AutoCloseable {
  Venue LOCAL = new Venue() {};

  /** What can be seen of a job once it has ended. */
  record Trace(Instant started, List<String> printed, double peakMebibytes) {}

  /** Points the tables of a spec or a script at this venue. */
  default String adapt(String text) {
    return text;
  }

  /** Starts what needs the built project. */
  default void open(Project project) throws Exception {}

  /** The value of the param {@code data}. */
  default String data(Workload workload, Path files) throws Exception {
    return files.toString();
  }

  default void beforeRun() throws IOException {}

  /** The arguments of {@code bin/job} that run a pipeline to its end. */
  default List<String> jobArguments(String pipeline) {
    return List.of("run", pipeline);
  }

  /** Flink's settings for every contestant. */
  default Map<String, String> settings() {
    return Map.of("execution.job-status-changed-listeners", StartListener.class.getName());
  }

  /** Flink's settings for the peers, in place of what {@code bin/job} arranges by itself. */
  default Map<String, String> peerSettings(Path folder) {
    return Map.of(
        "rest.bind-address", "127.0.0.1",
        "jobmanager.bind-host", "127.0.0.1",
        "taskmanager.bind-host", "127.0.0.1",
        "taskmanager.numberOfTaskSlots", "2",
        // What a distribution's config.yaml comes to. An embedded Flink would take less.
        "taskmanager.memory.managed.size", "512m",
        "taskmanager.memory.network.min", "128m",
        "taskmanager.memory.network.max", "128m",
        "io.tmp.dirs", folder.toString(),
        "web.tmpdir", folder.toString(),
        "execution.checkpointing.dir", folder.resolve("checkpoints").toUri().toString());
  }

  default Trace trace(Timing timing, Path folder) throws IOException, InterruptedException {
    return new Trace(StartMark.in(folder).time(), timing.text(), timing.peakMebibytes());
  }

  @Override
  default void close() {}
}
