package dev.millrace.runtime.launcher.cluster;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.console.Failure;
import dev.millrace.runtime.upgrade.FlinkRelease;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.ClientUtils;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.rest.messages.ClusterConfigurationInfoHeaders;
import org.apache.flink.runtime.rest.messages.ConfigurationInfoEntry;
import org.apache.flink.runtime.rest.messages.EmptyMessageParameters;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.JobConfigHeaders;
import org.apache.flink.runtime.rest.messages.JobExceptionsHeaders;
import org.apache.flink.runtime.rest.messages.JobExceptionsInfoWithHistory.RootExceptionInfo;
import org.apache.flink.runtime.rest.messages.JobMessageParameters;
import org.apache.flink.runtime.rest.messages.MessageHeaders;
import org.apache.flink.runtime.rest.messages.ResponseBody;
import org.apache.flink.runtime.rest.messages.checkpoints.CheckpointStatistics;
import org.apache.flink.runtime.rest.messages.checkpoints.CheckpointingStatistics;
import org.apache.flink.runtime.rest.messages.checkpoints.CheckpointingStatisticsHeaders;
import org.apache.flink.runtime.rest.util.RestClientException;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

/** A session cluster, through Flink's REST client. */
public final class Cluster implements AutoCloseable {
  private static final int FIRST_ANSWER_SECONDS = 15;

  private final URI address;
  private final RestClusterClient<String> client;

  private Cluster(URI address, RestClusterClient<String> client) {
    this.address = address;
    this.client = client;
  }

  /**
   * Makes sure that the cluster answers, and runs this release of Flink.
   *
   * @param settings for the client, such as those of TLS
   */
  public static Cluster connect(String url, Configuration settings) throws Exception {
    URI address = ClusterAddress.parse(url);
    Cluster cluster;
    try {
      cluster =
          new Cluster(
              address,
              new RestClusterClient<>(ClusterAddress.clientSettings(address, settings), url));
    } catch (UnknownHostException e) {
      throw unreachable(address, e);
    }
    try {
      cluster.checkVersion();
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  public URI address() {
    return address;
  }

  /** The cluster's settings, without those whose values it hides. */
  public Configuration settings() {
    Configuration settings = new Configuration();
    for (ConfigurationInfoEntry entry : get(ClusterConfigurationInfoHeaders.getInstance())) {
      if (!GlobalConfiguration.HIDDEN_CONTENT.equals(entry.getValue())) {
        settings.setString(entry.getKey(), entry.getValue());
      }
    }
    return settings;
  }

  /** The jobs of this name that the cluster remembers, the newest first. */
  public List<JobStatusMessage> jobsNamed(String name) throws Exception {
    Collection<JobStatusMessage> all = client.listJobs().get();
    return all.stream()
        .filter(job -> job.getJobName().equals(name))
        .sorted(Comparator.comparingLong(JobStatusMessage::getStartTime).reversed())
        .toList();
  }

  public List<JobStatusMessage> activeJobsNamed(String name) throws Exception {
    return jobsNamed(name).stream()
        .filter(job -> !job.getJobState().isGloballyTerminalState())
        .toList();
  }

  public JobID onlyActiveJob(String name) throws Exception {
    List<JobStatusMessage> active = activeJobsNamed(name);
    if (active.isEmpty()) {
      throw new UsageException("no job '" + name + "' is running at " + address);
    }
    if (active.size() > 1) {
      throw new UsageException(
          "%s jobs are named '%s' at %s; stop the one that you mean with 'flink stop'"
              .formatted(active.size(), name, address));
    }
    return active.get(0).getJobId();
  }

  /** Empty for a job that is no streaming pipeline of Millrace's. */
  public Optional<Deployment> deploymentOf(JobID job) {
    return Optional.ofNullable(get(JobConfigHeaders.getInstance(), job).getExecutionConfigInfo())
        .flatMap(config -> Deployment.in(config.getGlobalJobParameters()));
  }

  /** Whether every task has restored its state and takes rows, or has ended. */
  public boolean isAtWork(JobID job) {
    return client.getJobDetails(job).join().getJobVertexInfos().stream()
        .allMatch(
            vertex ->
                vertex.getTasksPerState().getOrDefault(ExecutionState.RUNNING, 0)
                        + vertex.getTasksPerState().getOrDefault(ExecutionState.FINISHED, 0)
                    == vertex.getParallelism());
  }

  /** The stack trace of the job's last failure. */
  public Optional<String> lastTrace(JobID job) {
    return lastException(job).map(failure -> failure.getStacktrace());
  }

  /** Returns once the cluster has accepted the job, and the savepoint that it starts from. */
  public void submit(StreamGraph graph) throws Exception {
    graph.serializeUserDefinedInstances();
    JobID id = client.submitJob(graph).get();
    ClientUtils.waitUntilJobInitializationFinished(
        () -> client.getJobStatus(id).get(), () -> client.requestJobResult(id).get(), loader());
  }

  /** Waits for the job's end, and throws its failure. */
  public Duration await(JobID job) throws Exception {
    return Duration.ofMillis(
        client.requestJobResult(job).get().toJobExecutionResult(loader()).getNetRuntime());
  }

  public boolean isStreaming(JobID job) {
    return client.getJobDetails(job).join().getJobType() == JobType.STREAMING;
  }

  /** Returns the savepoint's path. */
  public String stopWithSavepoint(JobID job, String directory) {
    return client.stopWithSavepoint(job, false, directory, SavepointFormatType.CANONICAL).join();
  }

  public void cancel(JobID job) {
    client.cancel(job).join();
    client.requestJobResult(job).join();
  }

  /** The path of the job's newest checkpoint. */
  public Optional<String> lastCheckpoint(JobID job) {
    try {
      CheckpointingStatistics all = get(CheckpointingStatisticsHeaders.getInstance(), job);
      return Optional.ofNullable(all.getLatestCheckpoints().getCompletedCheckpointStatistics())
          .map(CheckpointStatistics.CompletedCheckpointStatistics::getExternalPath)
          .filter(path -> path.contains("/"));
    } catch (CompletionException e) {
      // This is how Flink says that the job takes no checkpoints.
      if (ExceptionUtils.findThrowable(e, RestClientException.class)
          .filter(
              answer -> answer.getHttpResponseStatus().code() == HttpURLConnection.HTTP_NOT_FOUND)
          .isPresent()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** When the job last failed. */
  public Optional<Instant> lastFailure(JobID job) {
    return lastException(job).map(failure -> Instant.ofEpochMilli(failure.getTimestamp()));
  }

  @Override
  public void close() {
    client.close();
  }

  private Optional<RootExceptionInfo> lastException(JobID job) {
    return get(JobExceptionsHeaders.getInstance(), job).getExceptionHistory().getEntries().stream()
        .findFirst();
  }

  private void checkVersion() {
    String theirs;
    try {
      theirs =
          client
              .getClusterOverview()
              .orTimeout(FIRST_ANSWER_SECONDS, TimeUnit.SECONDS)
              .join()
              .getVersion();
    } catch (CompletionException e) {
      throw unreachable(address, e);
    }
    String ours = FlinkRelease.current();
    if (!FlinkRelease.of(theirs).equals(ours)) {
      throw new DataException(
          "the cluster at %s runs Flink %s, but this job is built for Flink %s"
              .formatted(address, theirs, ours));
    }
  }

  private <R extends ResponseBody> R get(
      MessageHeaders<EmptyRequestBody, R, EmptyMessageParameters> request) {
    return client
        .sendRequest(request, EmptyMessageParameters.getInstance(), EmptyRequestBody.getInstance())
        .join();
  }

  private <R extends ResponseBody, P extends JobMessageParameters> R get(
      MessageHeaders<EmptyRequestBody, R, P> request, JobID job) {
    P parameters = request.getUnresolvedMessageParameters();
    parameters.jobPathParameter.resolve(job);
    return client.sendRequest(request, parameters, EmptyRequestBody.getInstance()).join();
  }

  private static DataException unreachable(URI address, Exception failure) {
    String cause =
        failure.getCause() instanceof TimeoutException
            ? "no answer in " + FIRST_ANSWER_SECONDS + " s"
            : new Failure(failure).root().lines().findFirst().orElseThrow();
    return new DataException("cannot reach a Flink cluster at " + address + ": " + cause, failure);
  }

  private static ClassLoader loader() {
    return Thread.currentThread().getContextClassLoader();
  }
}
