package dev.millrace.runtime.connector;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import java.io.Serializable;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;

/**
 * Logs in to a job's brokers and databases before it starts. Left to themselves, Kafka's clients
 * try for a minute or more, and then name neither the table nor the broker.
 */
public final class Servers implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Zero leaves the check out. */
  private static final ConfigOption<Duration> PATIENCE =
      ConfigOptions.key("millrace.server-check-timeout")
          .durationType()
          .defaultValue(Duration.ofSeconds(10));

  private final Map<String, Endpoint> tables;
  private final Duration patience;

  private interface Greeting {
    void make() throws Exception;
  }

  private record Server(String name, Greeting greeting) {}

  /** The servers of these tables, which are under the words that name them to the user. */
  public Servers(Map<String, Endpoint> endpoints, ReadableConfig settings) {
    patience = settings.get(PATIENCE);
    tables = new LinkedHashMap<>(endpoints);
    tables.values().removeIf(endpoint -> patience.isZero() || serverOf(endpoint).isEmpty());
  }

  public static Servers of(Job job) {
    return new Servers(job.endpoints(), job.tables().getConfig());
  }

  public boolean isEmpty() {
    return tables.isEmpty();
  }

  /**
   * Tries all servers at once.
   *
   * @throws DataException for the first that does not answer, or refuses the login
   */
  public void check() throws InterruptedException {
    Map<String, FutureTask<Boolean>> attempts = new LinkedHashMap<>();
    tables.forEach(
        (table, endpoint) ->
            serverOf(endpoint)
                .ifPresent(
                    server ->
                        attempts.put(
                            table + ": cannot connect to " + server.name(),
                            begin(server.greeting()))));
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      for (Map.Entry<String, FutureTask<Boolean>> attempt : attempts.entrySet()) {
        try {
          attempt.getValue().get(deadline - System.nanoTime(), NANOSECONDS);
        } catch (TimeoutException e) {
          throw new DataException(
              attempt.getKey() + "\n  because: no answer in " + patience.toSeconds() + " seconds");
        } catch (ExecutionException e) {
          throw new DataException(attempt.getKey() + "\n  because: " + reason(e));
        }
      }
    } finally {
      attempts.values().forEach(attempt -> attempt.cancel(true));
    }
  }

  private static Optional<Server> serverOf(Endpoint endpoint) {
    Map<String, String> options = endpoint.options();
    if (KafkaDefaults.isKafka(endpoint)) {
      return Optional.of(
          new Server(
              "Kafka at " + options.get("properties.bootstrap.servers"),
              () -> KafkaBrokers.greet(options)));
    }
    return endpoint.connector().equals("jdbc")
        ? Optional.of(
            new Server(
                options.getOrDefault("url", ""), () -> Database.of(options).connect().close()))
        : Optional.empty();
  }

  /** A driver that waits on a socket cannot be interrupted, and must not keep the JVM alive. */
  private static FutureTask<Boolean> begin(Greeting greeting) {
    FutureTask<Boolean> attempt =
        new FutureTask<>(
            () -> {
              greeting.make();
              return true;
            });
    Thread thread = new Thread(attempt, "millrace-connection-check");
    thread.setDaemon(true);
    thread.start();
    return attempt;
  }

  private static String reason(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    return root instanceof SQLException
        ? String.valueOf(root.getMessage())
        : ExceptionUtils.getMessage(root);
  }
}
