package dev.millrace.runtime.launcher;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.Cluster;
import dev.millrace.runtime.launcher.cluster.ClusterPlans;
import dev.millrace.runtime.launcher.progress.Progress;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "submit", description = "Start a pipeline on a cluster.")
final class SubmitCommand implements Action {
  /** Set by {@code bin/job} to the folder that it belongs to. */
  private static final String HOME = "millrace.home";

  @Mixin StartOptions options = new StartOptions();

  @Option(names = "--cluster", paramLabel = "URL", required = true, description = JobOnCluster.URL)
  String url = "";

  @Option(
      names = "--from-savepoint",
      paramLabel = "PATH",
      description = "A savepoint or checkpoint to start from.")
  @Nullable String savepoint;

  @Option(names = "--wait", description = "Wait until the job ends.")
  boolean waits;

  @Option(
      names = "--jar",
      paramLabel = "FILE",
      description = "The job's jar. Default: the one that was packaged with this command.")
  @Nullable Path jar;

  @Override
  public boolean run(Call call) throws Exception {
    if (savepoint != null) {
      options.settings.put(StateRecoveryOptions.SAVEPOINT_PATH.key(), savepoint);
    }
    Start start = call.start(options);
    URL code = jar().toUri().toURL();
    try (Cluster cluster = Cluster.connect(url, start.commandLine())) {
      Configuration host = cluster.settings();
      // These two are about the job that an application cluster was started with.
      host.removeConfig(PipelineOptions.JARS);
      host.removeConfig(StateRecoveryOptions.SAVEPOINT_PATH);
      if (start.info().isStreaming()) {
        refuseASecondCopy(start.settingsOn(host).get(PipelineOptions.NAME), cluster);
      }
      Plan plan = ClusterPlans.plan(start, host);
      plan.graph().addJars(List.of(code));
      cluster.submit(plan.graph());
      call.console().results().println("Job ID: " + plan.graph().getJobID());
      call.console().results().println(plan.linkOn(cluster.address()));
      if (waits) {
        String time = Progress.inWords(cluster.await(plan.graph().getJobID()));
        call.console().say(plan.name() + " finished in " + time);
      }
    }
    return true;
  }

  private Path jar() {
    Path file = jar == null ? Path.of(System.getProperty(HOME, ""), "job.jar") : jar;
    if (!Files.isRegularFile(file)) {
      throw new UsageException(
          "there is no jar at " + file + "; run 'mvn package', or name it with --jar");
    }
    return file;
  }

  /** Two copies would write every row twice. */
  private static void refuseASecondCopy(String name, Cluster cluster) throws Exception {
    if (!cluster.activeJobsNamed(name).isEmpty()) {
      throw new UsageException(
          "%s is already running at %s; stop it, or name this one with -D pipeline.name=NAME"
              .formatted(name, cluster.address()));
    }
  }
}
