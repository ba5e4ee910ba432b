package dev.millrace.runtime.plan;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/**
 * Holds the watermark back by a millisecond. A row that just touches a session is part of it, but
 * Flink 2.2.1 closes the session while such a row can still be on time.
 */
final class LaggingWatermark extends AbstractStreamOperator<RowData>
    implements OneInputStreamOperator<RowData, RowData> {
  private static final long serialVersionUID = 1L;

  @Override
  public void processElement(StreamRecord<RowData> row) {
    output.collect(row);
  }

  @Override
  public void processWatermark(Watermark watermark) {
    long time = watermark.getTimestamp();
    output.emitWatermark(
        time == Long.MAX_VALUE || time == Long.MIN_VALUE ? watermark : new Watermark(time - 1));
  }
}
