package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a streaming job does as time passes, with its rows typed into sockets. */
class LiveStreamsTest {
  private static final String WINDOWS =
      """
      views:
        both: {union: [left, right]}
        minutes: {from: both, window: {size: 1 min}, aggregate: {events: count(*)}, select: [window_start, events], late: reject}
      sinks:
        minutes: {from: minutes, connector: print}
        rejects: {from: rejects, connector: print}
      """;

  @TempDir Path folder;
  private final Server left = new Server();
  private final Server right = new Server();

  @AfterEach
  void closeServers() throws IOException {
    left.socket.close();
    right.socket.close();
  }

  @Test
  void aLateRowFromASourceThatWasIdleIsRejected() throws IOException {
    try (Running job = run("200ms", WINDOWS).start()) {
      left.send("2024-03-10 10:00:01");
      right.send("2024-03-10 10:00:02", "2024-03-10 10:02:00");
      job.awaitLine("minutes> +I[2024-03-10T10:00, ");
      left.send("2024-03-10 10:00:03").hangUp();
      right.hangUp();

      assertThat(job.awaitEnd().rows())
          .filteredOn(row -> row.startsWith("rejects>"))
          .anyMatch(row -> row.contains("10:00:03"));
    }
  }

  @Test
  void aLateRowRightAfterARestartIsRejected() throws IOException {
    Run run = run("1h", WINDOWS);
    try (Running job = run.start()) {
      left.send("2024-03-10 10:00:01", "2024-03-10 10:02:00");
      right.send("2024-03-10 10:02:00");
      job.awaitLine("minutes> +I[2024-03-10T10:00, 1]");
      run.restoring(job.stop(folder));
    }
    left.hangUp();
    right.hangUp();

    try (Running job = run.start()) {
      left.send("2024-03-10 10:00:03").hangUp();
      right.send().hangUp();

      Run.Outcome outcome = job.awaitEnd();
      assertThat(outcome.rows()).hasSize(2).startsWith("minutes> [2024-03-10T10:02, 2]");
      assertThat(outcome.tallies()).containsExactly("minutes: 1 rejected");
    }
  }

  @Test
  void updatesAreMergedAndEmittedWithoutAnotherRow() throws IOException {
    String counts =
        "views:\n  counts: {from: left, group-by: [at], aggregate: {n: count(*)}}\nsinks:\n  counts: {from: counts, connector: print}\n";
    try (Running job = run("1h", "checkpoint: none\n" + counts).start()) {
      left.send(Collections.nCopies(5000, "2024-03-10 10:00:00").toArray(String[]::new));

      assertThat(job.awaitLine(", 5000]").changes()).hasSizeLessThan(2500);
    }
  }

  @Test
  void onlyTheViewWithALifetimeForgets() throws Exception {
    String counts =
        """
        max-delay: 0s
        views:
          brief: {from: left, group-by: [at], aggregate: {n: count(*)}, state-ttl: 100ms}
          lasting: {from: left, group-by: [at], aggregate: {n: count(*)}}
        sinks:
          brief: {from: brief, connector: print}
          lasting: {from: lasting, connector: print}
        """;
    try (Running job = run("1h", counts).start()) {
      left.send("2024-03-10 10:00:00");
      job.awaitLine("brief> ");
      Thread.sleep(200);
      left.send("2024-03-10 10:00:00").hangUp();

      assertThat(job.awaitEnd().rows())
          .containsExactly(
              "brief> [2024-03-10T10:00, 1]",
              "brief> [2024-03-10T10:00, 1]",
              "lasting> [2024-03-10T10:00, 2]");
    }
  }

  private Run run(String idle, String rest) {
    String source =
        "{connector: socket, format: csv, options: {hostname: 127.0.0.1, port: %d}, columns: {at: TIMESTAMP(3)}, watermark: {on: at, idle: %s}}";
    String spec =
        "millrace: 1\nsources:\n  left: %s\n  right: %s\n%s"
            .formatted(
                source.formatted(left.socket.getLocalPort(), idle),
                source.formatted(right.socket.getLocalPort(), idle),
                rest);
    return new Run(Build.of(folder, Map.of("job.yaml", spec)).interpreted());
  }

  private static final class Server {
    final ServerSocket socket;
    private Socket client;

    Server() {
      try {
        socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        socket.setSoTimeout(120_000);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    Server send(String... lines) throws IOException {
      client = client != null ? client : socket.accept();
      client
          .getOutputStream()
          .write(Stream.of(lines).map(line -> line + "\n").collect(joining()).getBytes(UTF_8));
      return this;
    }

    void hangUp() throws IOException {
      client.close();
      client = null;
    }
  }
}
