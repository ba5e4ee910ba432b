package dev.millrace.runtime.format.file;

import dev.millrace.runtime.Tally;
import dev.millrace.runtime.format.Origin;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SupportsBatchSnapshot;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Lists a source's files, and deals them out in order, cutting large ones just ahead of the
 * readers.
 */
final class SplitDealer implements SplitEnumerator<FileSplit, Backlog>, SupportsBatchSnapshot {
  private final SplitEnumeratorContext<FileSplit> context;
  private final FileSet files;
  private final Cutter cutter;
  private final @Nullable Duration monitorInterval;
  private final Deque<FileSplit> ready = new ArrayDeque<>();
  private final Deque<FileSplit> uncut;
  private final Set<String> seen;
  private final Set<Integer> waiting = new LinkedHashSet<>();
  private boolean listed;
  private boolean cutting;

  SplitDealer(
      SplitEnumeratorContext<FileSplit> context,
      Cutter cutter,
      @Nullable Duration monitorInterval,
      Backlog backlog) {
    this.context = context;
    this.files = cutter.input().files();
    this.cutter = cutter;
    this.monitorInterval = monitorInterval;
    this.uncut = new ArrayDeque<>(backlog.splits());
    this.seen = new HashSet<>(backlog.seen());
    this.listed = backlog.listed();
  }

  @Override
  public void start() {
    if (monitorInterval != null) {
      context.callAsync(files::list, this::found, 0, monitorInterval.toMillis());
    } else if (!listed) {
      context.callAsync(files::list, this::found);
    }
  }

  private void found(List<FileSplit> all, @Nullable Throwable failure) {
    if (failure != null && listed) {
      // Files may be moved away during a listing. The next one makes up for it.
      LoggerFactory.getLogger(SplitDealer.class).warn("Could not list {}", files.root(), failure);
      return;
    }
    rethrow(failure);
    if (all.isEmpty() && monitorInterval == null) {
      LoggerFactory.getLogger(Tally.NOTICES)
          .warn(files.origin(files.root()).describe(Origin.NO_LINE, "there are no files to read"));
    }
    // Readers count bytes after decompressing, so a compressed file's size says nothing of them.
    if (monitorInterval == null
        && all.stream().noneMatch(file -> Compression.isUsedBy(file.path()))) {
      long bytes = all.stream().mapToLong(FileSplit::size).sum();
      context.metricGroup().counter(Tally.BYTES_TO_READ).inc(bytes);
    }
    listed = true;
    for (FileSplit file : all) {
      if (monitorInterval == null || seen.add(file.path().toString())) {
        uncut.add(file);
      }
    }
    deal();
  }

  @Override
  public void handleSplitRequest(int reader, @Nullable String host) {
    waiting.add(reader);
    deal();
  }

  private void deal() {
    waiting.retainAll(context.registeredReaders().keySet());
    prepare();
    for (Iterator<Integer> readers = waiting.iterator(); readers.hasNext(); ) {
      if (!ready.isEmpty()) {
        context.assignSplit(ready.remove(), readers.next());
      } else if (listed && uncut.isEmpty() && monitorInterval == null) {
        context.signalNoMoreSplits(readers.next());
      } else {
        break;
      }
      readers.remove();
    }
    prepare();
  }

  /** The split being cut stays first in {@link #uncut}, so a checkpoint in between has it whole. */
  private void prepare() {
    while (!cutting && !uncut.isEmpty()) {
      FileSplit next = uncut.element();
      if (context.currentParallelism() == 1 || !cutter.isWorthCutting(next)) {
        ready.add(uncut.remove());
      } else if (ready.size() < context.currentParallelism()) {
        cutting = true;
        context.callAsync(() -> cutter.cut(next), this::replaceFirst);
      } else {
        break;
      }
    }
  }

  private void replaceFirst(List<FileSplit> parts, @Nullable Throwable failure) {
    rethrow(failure);
    cutting = false;
    uncut.remove();
    ready.add(parts.get(0));
    parts.stream().skip(1).forEach(uncut::addFirst);
    deal();
  }

  private static void rethrow(@Nullable Throwable failure) {
    if (failure != null) {
      throw failure instanceof RuntimeException unchecked
          ? unchecked
          : new FlinkRuntimeException(failure);
    }
  }

  @Override
  public void addSplitsBack(List<FileSplit> splits, int reader) {
    waiting.remove(reader);
    for (int i = splits.size() - 1; i >= 0; i--) {
      ready.addFirst(splits.get(i));
    }
    deal();
  }

  @Override
  public void addReader(int reader) {}

  @Override
  public Backlog snapshotState(long checkpoint) {
    return new Backlog(
        Stream.concat(ready.stream(), uncut.stream()).toList(), Set.copyOf(seen), listed);
  }

  @Override
  public void close() {}
}
