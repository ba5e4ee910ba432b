package dev.millrace.runtime.plan;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.operators.window.tvf.common.SyncStateWindowProcessor;
import org.apache.flink.table.runtime.operators.window.tvf.common.WindowAggOperator;

/** Does what one of Flink's window processors does, for subclasses to change a part of it. */
abstract class WrappedWindows<W> implements SyncStateWindowProcessor<W> {
  private static final long serialVersionUID = 1L;

  /** The field of a {@link WindowAggOperator} that holds its processor. It has no setter. */
  static final String FIELD = "windowProcessor";

  private final SyncStateWindowProcessor<W> processor;

  WrappedWindows(SyncStateWindowProcessor<W> processor) {
    this.processor = processor;
  }

  @Override
  public void open(SyncStateContext<W> context) throws Exception {
    processor.open(context);
  }

  @Override
  public void initializeWatermark(long watermark) {
    processor.initializeWatermark(watermark);
  }

  @Override
  public boolean processElement(RowData key, RowData element) throws Exception {
    return processor.processElement(key, element);
  }

  @Override
  public void advanceProgress(long progress) throws Exception {
    processor.advanceProgress(progress);
  }

  /** Empties the processor's buffer into its state. */
  @Override
  public void prepareCheckpoint() throws Exception {
    processor.prepareCheckpoint();
  }

  @Override
  public void fireWindow(long time, W window) throws Exception {
    processor.fireWindow(time, window);
  }

  @Override
  public void clearWindow(long time, W window) throws Exception {
    processor.clearWindow(time, window);
  }

  @Override
  public void close() throws Exception {
    processor.close();
  }

  @Override
  public TypeSerializer<W> createWindowSerializer() {
    return processor.createWindowSerializer();
  }
}
