package dev.millrace.runtime.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.format.Reading;
import dev.millrace.runtime.format.Sender;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SocketSourceTest {
  @Test
  void linesKeepTheirOrderAtAnyParallelismAndHaveNoHeader() throws Exception {
    List<String> ids = IntStream.range(0, 50_000).mapToObj(Integer::toString).toList();
    try (Sender sender = Sender.of(String.join("\n", ids).getBytes(UTF_8))) {
      Table table =
          Reading.streaming("parallelism.default=3")
              .source("ids", Reading.schema("id INT"), sender.endpoint("csv"));

      assertThat(Reading.rows(table)).isEqualTo(ids.stream().map(id -> "[" + id + "]").toList());
    }
  }

  @Test
  void aRowArrivesWhileTheConnectionIsOpen() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Reading reading = Reading.start(ids(new Sender(server).endpoint("csv", "csv.header=true")));
      try (Socket client = server.accept()) {
        client.getOutputStream().write("id\n1\n".getBytes(UTF_8));
        while (reading.received().isEmpty()) {
          Thread.sleep(10);
        }
      }

      assertThat(reading.rows()).containsExactly("[1]");
    }
  }

  @Test
  void waitsForTheServerToAppear() throws Exception {
    Sender gone = new Sender(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    Table table = ids(gone.endpoint("json"));
    gone.close();
    Reading reading = Reading.start(table);
    Thread.sleep(500);

    try (Sender sender =
        Sender.onPort(gone.server().getLocalPort(), "{\"id\":1}".getBytes(UTF_8))) {
      assertThat(reading.rows()).as(sender.address()).containsExactly("[1]");
    }
  }

  @Test
  void aLineWithoutEndStopsTheJob() throws Exception {
    try (Sender sender = Sender.of(("1\n" + "2".repeat(1 << 20)).getBytes(UTF_8))) {
      assertThat(Reading.failure(ids(sender.endpoint("csv", "max-line-size=1kb"))))
          .contains(sender.address() + ", line 2", "max-line-size");
    }
  }

  @Test
  void takesFlinksFormatsToo() throws Exception {
    try (Sender sender = Sender.of("{\"id\": 1}\n{oops\n".getBytes(UTF_8))) {
      assertThat(Reading.failure(ids(sender.endpoint("flink-json"))))
          .contains("line 2: '{oops' cannot be read");
    }
  }

  private static Table ids(Endpoint endpoint) {
    return Reading.streaming().source("ids", Reading.schema("id INT"), endpoint);
  }
}
