package dev.millrace.testkit.table;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The events of one source, and how far each scan of it has come. */
public final class Feed {
  private final List<Event> events = new ArrayList<>();
  private final List<Cursor> cursors = new ArrayList<>();
  private CompletableFuture<Void> news = new CompletableFuture<>();
  private boolean hasEnded;
  private int resumeAt;
  private long resumeWatermark = Long.MIN_VALUE;

  /** The place of one scan. */
  final class Cursor {
    private int position = resumeAt;
    private long watermark = resumeWatermark;
    private CompletableFuture<Void> caughtUp = new CompletableFuture<>();

    /** Hands over the events that are new, and returns whether more may come. */
    boolean read(Consumer<Event> reader) {
      List<Event> fresh;
      boolean isLast;
      CompletableFuture<Void> done;
      synchronized (Feed.this) {
        fresh = from(position);
        position = events.size();
        isLast = hasEnded;
        done = caughtUp;
      }
      fresh.forEach(reader);
      done.complete(null);
      return !isLast;
    }

    CompletableFuture<Void> available() {
      synchronized (Feed.this) {
        return position < events.size() || hasEnded
            ? CompletableFuture.completedFuture(null)
            : news;
      }
    }

    /** Notes a watermark, and returns the greatest so far. */
    long advance(long time) {
      synchronized (Feed.this) {
        watermark = Math.max(watermark, time);
        return watermark;
      }
    }
  }

  public synchronized void add(List<Event> more) {
    if (!more.isEmpty()) {
      events.addAll(more);
      cursors.forEach(cursor -> cursor.caughtUp = new CompletableFuture<>());
      CompletableFuture<Void> told = news;
      news = new CompletableFuture<>();
      told.complete(null);
    }
  }

  /** A table that is only looked up has no scan. */
  public boolean isRead() {
    return readers() > 0;
  }

  synchronized int readers() {
    return cursors.size();
  }

  synchronized Cursor newCursor() {
    Cursor cursor = new Cursor();
    cursors.add(cursor);
    return cursor;
  }

  synchronized List<Event> from(int position) {
    return List.copyOf(events.subList(position, events.size()));
  }

  synchronized Stream<CompletableFuture<Void>> caughtUp() {
    return cursors.stream().map(cursor -> cursor.caughtUp).toList().stream();
  }

  /** A job stops only between steps, when all its scans are at the same place. */
  synchronized void dismissReaders() {
    for (Cursor cursor : cursors) {
      resumeAt = cursor.position;
      resumeWatermark = Math.max(resumeWatermark, cursor.watermark);
    }
    cursors.clear();
  }

  synchronized void end() {
    hasEnded = true;
    news.complete(null);
  }
}
