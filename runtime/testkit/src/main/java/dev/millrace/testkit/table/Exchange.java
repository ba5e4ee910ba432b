package dev.millrace.testkit.table;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;
import org.apache.flink.table.data.RowData;

/** What passes between one test and its job. It outlasts restarts, as a broker would. */
public final class Exchange {
  private static final Map<String, Exchange> BY_JOB = new ConcurrentHashMap<>();

  private final Map<String, Feed> feeds = new HashMap<>();
  private final Map<String, Queue<RowData>> received = new ConcurrentHashMap<>();
  private boolean hasEnded;

  /** The exchange of the job that these metrics belong to. */
  static Exchange of(MetricGroup task) {
    return requireNonNull(
        BY_JOB.get(task.getAllVariables().get(ScopeFormat.SCOPE_JOB_ID)), "the test is over");
  }

  /** Prepares for a job that goes on from all that earlier ones have read. */
  public synchronized void open(JobID job) {
    BY_JOB.put(job.toString(), this);
    feeds.values().forEach(Feed::dismissReaders);
  }

  public void close(JobID job) {
    BY_JOB.remove(job.toString());
  }

  public synchronized Feed feed(String relation) {
    Feed feed = feeds.computeIfAbsent(relation, name -> new Feed());
    if (hasEnded) {
      feed.end();
    }
    return feed;
  }

  /** The number of scans that have started. */
  public synchronized int readers() {
    return feeds.values().stream().mapToInt(Feed::readers).sum();
  }

  /** Completes when each scan has emitted all that it has been given. */
  public synchronized CompletableFuture<?> emitted() {
    return CompletableFuture.allOf(
        feeds.values().stream().flatMap(Feed::caughtUp).toArray(CompletableFuture<?>[]::new));
  }

  public synchronized void end() {
    hasEnded = true;
    feeds.values().forEach(Feed::end);
  }

  /** The changes that have reached a sink, in their order. */
  public Queue<RowData> received(String sink) {
    return received.computeIfAbsent(sink, name -> new ConcurrentLinkedQueue<>());
  }
}
