package dev.millrace.runtime.launcher;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.Cluster;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands take that send a job to a cluster. */
final class Submission {
  /** Set by {@code bin/job} to the folder that it belongs to. */
  private static final String HOME = "millrace.home";

  @Option(names = "--cluster", paramLabel = "URL", required = true, description = JobOnCluster.URL)
  String url = "";

  @Option(
      names = "--jar",
      paramLabel = "FILE",
      description = "The job's jar. Default: the one that was packaged with this command.")
  @Nullable Path jar;

  Cluster connect(Start start) throws Exception {
    var unused = jar();
    return Cluster.connect(url, start.commandLine());
  }

  static Configuration settingsOf(Cluster cluster) {
    Configuration host = cluster.settings();
    // These two are about the job that an application cluster was started with.
    host.removeConfig(PipelineOptions.JARS);
    host.removeConfig(StateRecoveryOptions.SAVEPOINT_PATH);
    return host;
  }

  /** Returns once the cluster has accepted the job. */
  void send(Plan plan, Cluster cluster, Console console) throws Exception {
    plan.graph().addJars(List.of(jar().toUri().toURL()));
    cluster.submit(plan.graph());
    console.results().println("Job ID: " + plan.graph().getJobID());
    console.results().println(plan.linkOn(cluster.address()));
  }

  private Path jar() {
    Path file = jar == null ? Path.of(System.getProperty(HOME, ""), "job.jar") : jar;
    if (!Files.isRegularFile(file)) {
      throw new UsageException(
          "there is no jar at " + file + "; run 'mvn package', or name it with --jar");
    }
    return file;
  }
}
