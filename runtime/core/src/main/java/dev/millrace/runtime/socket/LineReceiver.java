package dev.millrace.runtime.socket;

import dev.millrace.runtime.Tally;
import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.LineFraming;
import dev.millrace.runtime.format.Origin;
import dev.millrace.runtime.format.RecordScanner;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Connects to the server and queues its lines, on a thread of its own that an interrupt ends. */
final class LineReceiver implements Runnable {
  private static final long RETRY_MILLIS = 100;
  private static final int CONNECT_TIMEOUT_MILLIS = 5000;

  /** Bounds the queue by bytes, since a line may be of any length. */
  private static final int QUEUED_BYTES = 1 << 20;

  private static final int BYTES_AROUND_A_LINE = 64;

  private final Server server;
  private final Queue<Event> events = new ConcurrentLinkedQueue<>();
  private final Semaphore room = new Semaphore(QUEUED_BYTES);
  private volatile CompletableFuture<Void> available = new CompletableFuture<>();

  sealed interface Event {}

  @SuppressWarnings("ArrayRecordComponent") // Lines are handed over, and never compared.
  record Line(byte[] text, long number) implements Event {
    int weight() {
      return Math.min(QUEUED_BYTES, text.length + BYTES_AROUND_A_LINE);
    }
  }

  /** The server has closed the connection, or it has failed. */
  record End(@Nullable Throwable failure) implements Event {}

  LineReceiver(Server server) {
    this.server = server;
  }

  @Nullable Event poll() {
    Event event = events.poll();
    if (event instanceof Line line) {
      room.release(line.weight());
    }
    return event;
  }

  /** Completes when there may be an event. */
  CompletableFuture<Void> available() {
    if (available.isDone()) {
      available = new CompletableFuture<>();
    }
    if (!events.isEmpty()) {
      available.complete(null);
    }
    return available;
  }

  @Override
  public void run() {
    try (SocketChannel connection = connect()) {
      receive(connection.socket().getInputStream());
      add(new End(null));
    } catch (IOException e) {
      add(
          new End(
              new IOException(
                  server.origin().describe(Origin.NO_LINE, "the connection was lost"), e)));
    } catch (InterruptedException | RuntimeException | Error e) {
      add(new End(e));
    }
  }

  private void receive(InputStream input) throws IOException, InterruptedException {
    RecordScanner lines =
        new RecordScanner(
            input, RecordScanner.Position.START, new LineFraming(), server.lineLimit());
    try {
      while (lines.next()) {
        Line line =
            new Line(Arrays.copyOfRange(lines.buffer(), lines.start(), lines.end()), lines.line());
        room.acquire(line.weight());
        add(line);
      }
    } catch (BrokenInput e) {
      throw server.origin().failure(lines.line(), e.getMessage());
    }
  }

  private void add(Event event) {
    events.add(event);
    available.complete(null);
  }

  private SocketChannel connect() throws IOException, InterruptedException {
    for (boolean first = true; ; first = false) {
      InetSocketAddress address = new InetSocketAddress(server.host(), server.port());
      SocketChannel connection = SocketChannel.open();
      String obstacle = address.isUnresolved() ? " (the host name is not known)" : "";
      try {
        connection.socket().connect(address, CONNECT_TIMEOUT_MILLIS);
        // With no server on a local port, TCP can connect a socket to itself.
        if (!connection.getLocalAddress().equals(connection.getRemoteAddress())) {
          connection.socket().setKeepAlive(true);
          return connection;
        }
      } catch (IOException e) {
        LoggerFactory.getLogger(LineReceiver.class)
            .trace("No server at {} yet", server.address(), e);
      }
      connection.close();
      if (first) {
        LoggerFactory.getLogger(Tally.NOTICES)
            .warn(
                "source '{}': waiting for a server at {}{}",
                server.relation(),
                server.address(),
                obstacle);
      }
      Thread.sleep(RETRY_MILLIS);
    }
  }
}
