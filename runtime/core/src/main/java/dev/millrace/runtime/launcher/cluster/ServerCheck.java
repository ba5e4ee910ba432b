package dev.millrace.runtime.launcher.cluster;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.connector.Servers;
import dev.millrace.runtime.launcher.console.Secrets;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.flink.api.common.io.InitializeOnMaster;
import org.apache.flink.api.common.io.OutputFormat;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.ChainingStrategy;

/**
 * Has the JobManager log in to a job's servers as it takes the job on, since the machine that
 * submits may have no route to them. Every client waits for that step, and is given its failure.
 *
 * <p>An output format is the only code of a job that Flink runs there without an operator of its
 * own. This one is never given a row.
 */
final class ServerCheck implements OutputFormat<Object>, InitializeOnMaster {
  private static final long serialVersionUID = 1L;

  /** After this, it is a JobManager taking over a running job, which an outage must not end. */
  private static final Duration START = Duration.ofMinutes(2);

  /** The adaptive scheduler sets a job up anew for each retry. */
  private static final Set<UUID> MADE = ConcurrentHashMap.newKeySet();

  private final UUID id = UUID.randomUUID();
  private final Servers servers;
  private final Secrets secrets;
  private final Instant planned;

  ServerCheck(Servers servers, Secrets secrets, Instant planned) {
    this.servers = servers;
    this.secrets = secrets;
    this.planned = planned;
  }

  /** A source that is chained into the step after it has no vertex to carry the check. */
  void addTo(StreamGraph graph) {
    StreamNode source =
        graph.getStreamNode(graph.getSourceIDs().stream().min(Integer::compare).orElseThrow());
    Stream<StreamNode> next = source.getOutEdges().stream().map(graph::getTargetVertex);
    next.filter(
            step ->
                step.getOperatorFactory().getChainingStrategy()
                    == ChainingStrategy.HEAD_WITH_SOURCES)
        .findFirst()
        .orElse(source)
        .setOutputFormat(this);
  }

  @Override
  public void initializeGlobal(int parallelism) throws IOException {
    if (Instant.now().isAfter(planned.plus(START)) || !MADE.add(id)) {
      return;
    }
    try {
      servers.check();
    } catch (DataException e) {
      throw new DataException(secrets.redact(String.valueOf(e.getMessage())));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      releaseDrivers();
    }
  }

  @Override
  public void configure(Configuration settings) {}

  @Override
  public void open(InitializationContext context) {}

  @Override
  public void writeRecord(Object row) {}

  @Override
  public void close() {}

  /** A driver registers itself, and would keep the job's classes in the JobManager for ever. */
  private static void releaseDrivers() throws IOException {
    for (Driver driver : DriverManager.drivers().toList()) {
      ClassLoader loader = driver.getClass().getClassLoader();
      if (loader == ServerCheck.class.getClassLoader()
          && loader != StreamGraph.class.getClassLoader()) {
        try {
          DriverManager.deregisterDriver(driver);
        } catch (SQLException e) {
          throw new IOException(e);
        }
      }
    }
  }
}
