package dev.millrace.runtime.launcher.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.launcher.console.Failure;
import java.io.IOException;
import java.net.ConnectException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetriesTest {
  private static final Failure OUTAGE =
      new Failure(new IOException(new ConnectException("refused")));
  private static final Failure BUG = new Failure(new ArithmeticException("/ by zero"));

  private final Retries retries = new Retries(true);

  @Test
  void aServerThatWasNeverThereIsNotWaitedFor() {
    assertThat(retries.allows(OUTAGE, new Retries.Headway(Duration.ofSeconds(61), 0, 6))).isFalse();
  }

  @Test
  void aJobThatHasBeenIdleForLongHasRun() {
    assertThat(retries.allows(OUTAGE, new Retries.Headway(Duration.ofHours(1), 0, 6))).isTrue();
  }

  @Test
  void anOutageIsRetriedForAsLongAsItLasts() {
    Failure shutdown = new Failure(new SQLException("shutting down", "57P01"));

    assertThat(List.of(OUTAGE, OUTAGE, OUTAGE, shutdown, shutdown))
        .allMatch(failure -> retries.allows(failure, after(1)));
  }

  @Test
  void anotherFailureIsRetriedUntilItRepeatsWithNoCheckpointBetween() {
    assertThat(retries.allows(BUG, after(1))).isTrue();
    assertThat(retries.allows(BUG, after(2))).isTrue();
    assertThat(retries.allows(BUG, after(2))).isFalse();
  }

  @Test
  void aRetryThatWouldSkipRowsIsRefused() {
    assertThat(new Retries(false).allows(OUTAGE, after(1))).isFalse();
  }

  private static Retries.Headway after(int checkpoints) {
    return new Retries.Headway(Duration.ofSeconds(20), 5, checkpoints);
  }
}
