package dev.millrace.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A server on 127.0.0.1 that sends some text to its first client, and hangs up. */
final class LineServer implements AutoCloseable {
  private final ServerSocket server;

  private LineServer(ServerSocket server) {
    this.server = server;
  }

  static LineServer sending(String text) throws IOException {
    LineServer lines =
        new LineServer(new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1})));
    new Thread(() -> lines.send(text)).start();
    return lines;
  }

  String port() {
    return Integer.toString(server.getLocalPort());
  }

  private void send(String text) {
    try (Socket client = server.accept()) {
      client.getOutputStream().write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
