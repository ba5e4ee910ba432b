package dev.millrace.runtime.launcher;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Tally;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.slf4j.LoggerFactory;

/** A function that passes a number on, and makes the trouble that it is told to. */
public final class Trouble extends ScalarFunction {
  private static final long serialVersionUID = 1L;

  /** What the next call with {@code armed} throws, once. */
  static final AtomicReference<RuntimeException> ARMED = new AtomicReference<>();

  private transient Counter skipped;

  @Override
  public void open(FunctionContext context) {
    skipped = Tally.SKIPPED_LINES.counter(context.getMetricGroup(), "numbers");
  }

  public Long eval(Long number, String kind) {
    switch (kind) {
      case "data" -> throw new DataException("numbers.csv:" + number + ": not a number");
      case "bug" -> throw new IllegalStateException("cannot take " + number);
      case "slow" -> LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      case "skip" -> skipped.inc();
      case "notice" -> LoggerFactory.getLogger(Tally.NOTICES).warn("skipped a title line");
      case "armed" -> {
        RuntimeException failure = ARMED.getAndSet(null);
        if (failure != null) {
          throw failure;
        }
      }
      default -> {}
    }
    return number;
  }
}
