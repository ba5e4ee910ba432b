package dev.millrace.runtime.launcher.progress;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Stands between two steps that share a task, and notes which of them the task's thread is in. The
 * {@link Sampler} reads that, since Flink measures only whole tasks.
 */
final class Probe<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
  private static final long serialVersionUID = 1L;

  /** The number of the step that a thread is in. */
  static final ThreadLocal<AtomicInteger> STEP = ThreadLocal.withInitial(AtomicInteger::new);

  private final int before;
  private final int after;
  private transient AtomicInteger step = new AtomicInteger();

  Probe(int before, int after) {
    this.before = before;
    this.after = after;
  }

  @Override
  public void open() {
    step = STEP.get();
  }

  @Override
  public void processElement(StreamRecord<T> row) {
    step.setOpaque(after);
    output.collect(row);
    step.setOpaque(before);
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    step.setOpaque(after);
    super.processWatermark(watermark);
    step.setOpaque(before);
  }

  /** Flink calls the next operator right after this one, and a sink then flushes. */
  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) {
    step.setOpaque(after);
  }

  /** Flink ends the next operator's input right after this, and a sort then does its work. */
  @Override
  public void finish() {
    step.setOpaque(after);
  }
}
