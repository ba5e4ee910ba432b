package dev.millrace.runtime.launcher.progress;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.runtime.metrics.MetricNames;
import org.apache.flink.runtime.metrics.TimerGauge;
import org.jspecify.annotations.Nullable;

/**
 * Looks at each task many times a second, and gives the time since the last look to the step that
 * the task is in. A task that waits for rows, or for room to send them, is in none.
 */
final class Sampler implements AutoCloseable {
  private static final long LOOK_EVERY_MILLIS = 4;
  private static final int LOOKS_BETWEEN_SEARCHES = 25;
  private static final String FETCHER = "Source Data Fetcher for ";
  private static final List<String> WAITS =
      List.of(
          MetricNames.TASK_IDLE_TIME,
          MetricNames.TASK_SOFT_BACK_PRESSURED_TIME,
          MetricNames.TASK_HARD_BACK_PRESSURED_TIME);

  private final Map<Integer, Integer> heads;
  private final Map<String, Task> tasks = new ConcurrentHashMap<>();
  private final Map<Integer, Long> nanos = new ConcurrentHashMap<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "millrace-profile");
            thread.setDaemon(true);
            return thread;
          });
  private long lastLook = System.nanoTime();
  private long looks;

  /**
   * Starts to look.
   *
   * @param heads the step of each operator that a task starts with, by the operator's id
   */
  Sampler(Map<Integer, Integer> heads) {
    this.heads = heads;
    var unused =
        clock.scheduleWithFixedDelay(this::look, 0, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Flink registers an operator's metrics from the thread of its task. */
  void meet(Metric metric, String name, String attempt, @Nullable Integer operator) {
    if (metric instanceof TimerGauge timer && WAITS.contains(name)) {
      tasks.computeIfAbsent(attempt, unused -> new Task()).waits.add(timer);
    } else if (operator != null
        && heads.containsKey(operator)
        && metric instanceof Counter counter
        && (name.equals(MetricNames.IO_NUM_RECORDS_IN)
            || name.equals(MetricNames.IO_NUM_RECORDS_OUT))) {
      Task task = tasks.computeIfAbsent(attempt, unused -> new Task());
      task.head = heads.get(operator);
      task.step = Probe.STEP.get();
      task.step.set(task.head);
      task.rows.add(counter);
      task.thread = Thread.currentThread();
    }
  }

  Duration busyIn(int step) {
    return Duration.ofNanos(nanos.getOrDefault(step, 0L));
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }

  private void look() {
    long now = System.nanoTime();
    boolean searches = looks++ % LOOKS_BETWEEN_SEARCHES == 0;
    tasks.values().removeIf(Task::hasEnded);
    for (Task task : tasks.values()) {
      Thread thread = task.thread;
      // Starting a task takes long enough to outweigh a small job's rows.
      if (thread != null && task.rows.stream().anyMatch(rows -> rows.getCount() > 0)) {
        boolean runs = thread.getState() == Thread.State.RUNNABLE;
        boolean isHeldUp = !runs && task.waits.stream().noneMatch(TimerGauge::isMeasuring);
        task.isDone |= isHeldUp && (searches || !task.wasHeldUp) && awaitsLastCheckpoint(thread);
        task.wasHeldUp = isHeldUp;
        if (runs || (isHeldUp && !task.isDone)) {
          nanos.merge(task.step.getOpaque(), now - lastLook, Long::sum);
        }
        if (searches) {
          ThreadUtils.findThreadsByName(FETCHER + thread.getName())
              .forEach(fetcher -> task.fetchers.putIfAbsent(fetcher, cpuTime(fetcher)));
        }
        task.fetchers.replaceAll(
            (fetcher, before) -> {
              long used = Math.max(before, cpuTime(fetcher));
              nanos.merge(task.head, used - before, Long::sum);
              return used;
            });
      }
    }
    lastLook = now;
  }

  /**
   * A task whose input has ended lives on until the next checkpoint, and Flink does not call that
   * idle.
   */
  private static boolean awaitsLastCheckpoint(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("afterInvoke"));
  }

  /** A fetcher seems to run while it waits on a socket, so only its processor time counts. */
  private static long cpuTime(Thread thread) {
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
  }

  private static final class Task {
    final List<TimerGauge> waits = new CopyOnWriteArrayList<>();
    final List<Counter> rows = new CopyOnWriteArrayList<>();

    /** The threads in which a source reads ahead, with the processor time that each has used. */
    final Map<Thread, Long> fetchers = new HashMap<>();

    int head;
    boolean wasHeldUp;
    boolean isDone;
    AtomicInteger step = new AtomicInteger();

    /** Set last, which shows the other fields to the sampler. */
    volatile @Nullable Thread thread;

    boolean hasEnded() {
      Thread known = thread;
      return known != null && !known.isAlive();
    }
  }
}
