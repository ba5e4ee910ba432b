package dev.millrace.runtime.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.format.Reading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SocketSourceTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Test
  void readsALineARecordUntilTheServerCloses() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
      CompletableFuture<Void> sent = send(server, "李四 香蕉 5 2\r\n\n  zhansan\t苹果  4.5 2");
      Endpoint endpoint =
          socket(server.getLocalPort(), "csv").option("csv.field-delimiter", "whitespace");
      Schema schema =
          Reading.schema(
              "user STRING", "product STRING", "price DOUBLE", "quantity DOUBLE", "$line BIGINT");

      assertThat(Reading.rows(Reading.streaming().source("orders", schema, endpoint)))
          .containsExactly("+I[李四, 香蕉, 5.0, 2.0, 1]", "+I[zhansan, 苹果, 4.5, 2.0, 3]");
      sent.join();
    }
  }

  @Test
  void namesTheAddressAndLineOfABadRecord() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
      CompletableFuture<Void> sent = send(server, "1\nx\n");
      Table table =
          Reading.streaming()
              .source("ids", Reading.schema("id INT"), socket(server.getLocalPort(), "csv"));

      assertThat(Reading.failure(table))
          .isEqualTo(
              "source 'ids': 127.0.0.1:%d, line 2: column 'id': 'x' is not a number, as INT needs",
              server.getLocalPort());
      sent.join();
    }
  }

  @Test
  void takesFlinksFormatsToo() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
      CompletableFuture<Void> sent = send(server, "{\"id\": 1}\n{oops\n");
      Table table =
          Reading.streaming()
              .source("ids", Reading.schema("id INT"), socket(server.getLocalPort(), "flink-json"));

      assertThat(Reading.failure(table)).contains("line 2: '{oops' cannot be read");
      sent.join();
    }
  }

  private static Endpoint socket(int port, String format) {
    return Endpoint.of("socket")
        .format(format)
        .option("hostname", "127.0.0.1")
        .option("port", "" + port);
  }

  private static CompletableFuture<Void> send(ServerSocket server, String text) {
    return CompletableFuture.runAsync(
        () -> {
          try (Socket client = server.accept()) {
            client.getOutputStream().write(text.getBytes(UTF_8));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
