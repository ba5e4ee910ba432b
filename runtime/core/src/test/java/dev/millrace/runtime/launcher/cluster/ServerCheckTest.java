package dev.millrace.runtime.launcher.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.connector.Servers;
import dev.millrace.runtime.launcher.console.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;

/** No driver takes this table's URL, so every check that is made fails. */
class ServerCheckTest {
  private static final Map<String, Endpoint> TABLES =
      Map.of("sink 'out'", Endpoint.of("jdbc").option("url", "jdbc:none:?password=sesame"));

  @Test
  void itIsMadeAtTheStartAndNotForARetry() throws Exception {
    ServerCheck check = plannedAt(Instant.now());

    assertThatThrownBy(() -> InstantiationUtil.clone(check).initializeGlobal(1))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("sink 'out': cannot connect to jdbc:none:?password=******\n")
        .hasNoCause();
    InstantiationUtil.clone(check).initializeGlobal(1);
  }

  @Test
  void aJobManagerThatTakesOverLeavesItOut() {
    ServerCheck check = plannedAt(Instant.now().minus(Duration.ofMinutes(3)));

    assertThatCode(() -> check.initializeGlobal(1)).doesNotThrowAnyException();
  }

  @Test
  void aTimeoutOfZeroLeavesItOut() {
    Configuration off = Configuration.fromMap(Map.of("millrace.server-check-timeout", "0s"));

    assertThat(new Servers(TABLES, off).isEmpty()).isTrue();
  }

  private static ServerCheck plannedAt(Instant time) {
    return new ServerCheck(
        new Servers(TABLES, new Configuration()), new Secrets(List.of("sesame")), time);
  }
}
