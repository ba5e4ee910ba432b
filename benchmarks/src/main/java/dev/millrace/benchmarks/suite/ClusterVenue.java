package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.Options;
import dev.millrace.benchmarks.race.Timing;
import dev.millrace.servers.StandaloneFlink;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.StreamSupport;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * Jobs run on one session cluster of the distribution in {@code FLINK_HOME}, which has two
 * TaskManagers of one slot each. The timed process submits the job and waits for its end.
 */
final class ClusterVenue implements Venue {
  private final Options options;
  private @Nullable StandaloneFlink cluster;
  private int linesBefore;

  ClusterVenue(Options options) {
    this.options = options;
  }

  @Override
  public void open(Project project) throws Exception {
    project.delete("cluster");
    cluster =
        StandaloneFlink.session(
            project.file("cluster"),
            project.jdkAccess(),
            new StandaloneFlink.Workers(2, 1, List.of("-Xmx" + options.heap())));
  }

  @Override
  public void beforeRun() throws IOException {
    linesBefore = cluster().printed().size();
  }

  @Override
  public List<String> jobArguments(String pipeline) {
    return List.of("submit", pipeline, "--cluster", cluster().url(), "--wait");
  }

  @Override
  public Map<String, String> settings() {
    return Map.of();
  }

  @Override
  public Map<String, String> peerSettings(Path folder) {
    URI address = URI.create(cluster().url());
    return Map.of(
        "execution.target", "remote",
        "rest.address", address.getHost(),
        "rest.port", String.valueOf(address.getPort()),
        "pipeline.jars", JobJar.path(options).toUri().toString());
  }

  /** The cluster's memory is shared by all the jobs that it has run, so a job has no peak. */
  @Override
  public Trace trace(Timing timing, Path folder) throws IOException, InterruptedException {
    JsonNode newest =
        StreamSupport.stream(cluster().get("/jobs/overview").get("jobs").spliterator(), false)
            .max(Comparator.comparingLong(job -> job.get("start-time").asLong()))
            .orElseThrow();
    JsonNode job = cluster().get("/jobs/" + newest.get("jid").asText());
    List<String> printed = cluster().printed();
    return new Trace(
        Instant.ofEpochMilli(job.get("timestamps").get("RUNNING").asLong()),
        printed.subList(linesBefore, printed.size()),
        Double.NaN);
  }

  @Override
  public void close() {
    if (cluster != null) {
      cluster.close();
    }
  }

  private StandaloneFlink cluster() {
    return Objects.requireNonNull(cluster, "The cluster is not open");
  }
}
