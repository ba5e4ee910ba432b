package dev.millrace.nexmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Writes events in the order of their arrival, and holds only those that are on their way. */
final class Arrivals implements AutoCloseable {
  private record Event(LocalDateTime arrival, long number, String line) {}

  private final PriorityQueue<Event> onTheWay =
      new PriorityQueue<>(Comparator.comparing(Event::arrival).thenComparingLong(Event::number));
  private final List<Writer> files = new ArrayList<>();
  private long count;

  /** Writes a file, or for several parts a folder whose files take the events in turn. */
  Arrivals(Path path, int parts) throws IOException {
    for (int part = 0; part < parts; part++) {
      files.add(
          Files.newBufferedWriter(
              parts == 1 ? path : Files.createDirectories(path).resolve("part-" + part + ".json")));
    }
  }

  long count() {
    return count;
  }

  /** Takes events in the order in which they happen. */
  void add(LocalDateTime happened, LocalDateTime arrival, String line) throws IOException {
    onTheWay.add(new Event(arrival, count++, line));
    writeUntil(happened);
  }

  @Override
  public void close() throws IOException {
    writeUntil(LocalDateTime.MAX);
    for (Writer file : files) {
      file.close();
    }
  }

  private void writeUntil(LocalDateTime time) throws IOException {
    while (!onTheWay.isEmpty() && !onTheWay.element().arrival().isAfter(time)) {
      Event event = onTheWay.remove();
      files.get((int) (event.number() % files.size())).append(event.line()).append('\n');
    }
  }
}
