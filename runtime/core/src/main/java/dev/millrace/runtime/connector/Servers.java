package dev.millrace.runtime.connector;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Sink;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Logs in to a job's brokers and databases before it starts. Left to themselves, Kafka's clients
 * try for a minute or more, and then name neither the table nor the broker.
 */
public final class Servers {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private interface Greeting {
    void make() throws Exception;
  }

  private record Server(String name, Greeting greeting) {}

  private Servers() {}

  /**
   * Tries all servers at once.
   *
   * @throws DataException for the first that does not answer, or refuses the login
   */
  public static void check(Map<String, Endpoint> sources, List<Sink> sinks)
      throws InterruptedException {
    Map<String, Endpoint> tables = new LinkedHashMap<>();
    sources.forEach((name, endpoint) -> tables.put("source '" + name + "'", endpoint));
    sinks.forEach(sink -> tables.put("sink '" + sink.name() + "'", sink.endpoint()));
    Map<String, FutureTask<Boolean>> attempts = new LinkedHashMap<>();
    tables.forEach(
        (table, endpoint) ->
            serverOf(endpoint)
                .ifPresent(
                    server ->
                        attempts.put(
                            table + ": cannot connect to " + server.name(),
                            begin(server.greeting()))));
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      for (Map.Entry<String, FutureTask<Boolean>> attempt : attempts.entrySet()) {
        try {
          attempt.getValue().get(deadline - System.nanoTime(), NANOSECONDS);
        } catch (TimeoutException e) {
          throw new DataException(
              attempt.getKey() + "\n  because: no answer in " + PATIENCE.toSeconds() + " seconds");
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
        ? Optional.of(new Server(options.getOrDefault("url", ""), () -> greetDatabase(options)))
        : Optional.empty();
  }

  private static void greetDatabase(Map<String, String> options)
      throws ClassNotFoundException, SQLException {
    if (options.containsKey("driver")) {
      Class.forName(options.get("driver"));
    }
    Properties login = new Properties();
    Optional.ofNullable(options.get("username")).ifPresent(name -> login.setProperty("user", name));
    Optional.ofNullable(options.get("password"))
        .ifPresent(password -> login.setProperty("password", password));
    DriverManager.getConnection(options.get("url"), login).close();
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
