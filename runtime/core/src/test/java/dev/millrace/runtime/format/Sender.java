package dev.millrace.runtime.format;

import dev.millrace.runtime.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.slf4j.LoggerFactory;

/** A server on loopback that sends some bytes to its first client, and hangs up. */
public record Sender(ServerSocket server) implements AutoCloseable {
  public static Sender of(byte[] bytes) throws IOException {
    return onPort(0, bytes);
  }

  public static Sender onPort(int port, byte[] bytes) throws IOException {
    ServerSocket server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    Thread sending =
        new Thread(
            () -> {
              try (Socket client = server.accept()) {
                client.getOutputStream().write(bytes);
              } catch (IOException e) {
                LoggerFactory.getLogger(Sender.class).debug("The job stopped early", e);
              }
            });
    sending.setDaemon(true);
    sending.start();
    return new Sender(server);
  }

  public String address() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  public Endpoint endpoint(String format, String... options) {
    return new Endpoint("socket", format, Reading.pairs(options))
        .option("hostname", "127.0.0.1")
        .option("port", Integer.toString(server.getLocalPort()));
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
