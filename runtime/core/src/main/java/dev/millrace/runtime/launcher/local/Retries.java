package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.launcher.console.Failure;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides which failures Flink may go on retrying. Left alone it retries every one for ever, a
 * wrong password and a record that breaks a function too.
 */
final class Retries {
  /** Long enough for a client to have given up on a server that was never there. */
  private static final Duration SETTLED = Duration.ofMinutes(2);

  /** Lost connections, deadlocks, a lack of resources, and a server that is shutting down. */
  private static final Pattern PASSING_SQL_STATE = Pattern.compile("(08|40|53|57).*");

  private static final Set<String> PASSING_CLASSES =
      Set.of(
          SocketException.class.getName(),
          UnknownHostException.class.getName(),
          InterruptedIOException.class.getName(),
          ClosedChannelException.class.getName(),
          TimeoutException.class.getName(),
          "org.apache.kafka.common.errors.RetriableException");

  private final boolean canReplay;
  private boolean hasRun;
  private String lastCause = "";
  private long checkpointsAtLastFailure;

  /**
   * Starts with a job that has not run yet.
   *
   * @param canReplay whether every source can give again the rows since the last checkpoint
   */
  Retries(boolean canReplay) {
    this.canReplay = canReplay;
  }

  /** How far a job had got when it failed. */
  record Headway(Duration elapsed, long rowsIn, long checkpoints) {}

  boolean allows(Failure failure, Headway headway) {
    hasRun |=
        (headway.rowsIn() > 0 && headway.checkpoints() > 0)
            || headway.elapsed().compareTo(SETTLED) > 0;
    boolean stuck =
        failure.root().equals(lastCause) && headway.checkpoints() == checkpointsAtLastFailure;
    lastCause = failure.root();
    checkpointsAtLastFailure = headway.checkpoints();
    return canReplay && hasRun && (!stuck || failure.anyCause(Retries::isOutage));
  }

  private static boolean isOutage(Throwable cause) {
    if (cause instanceof SQLException sql) {
      return PASSING_SQL_STATE.matcher(String.valueOf(sql.getSQLState())).matches();
    }
    return Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> PASSING_CLASSES.contains(type.getName()));
  }
}
