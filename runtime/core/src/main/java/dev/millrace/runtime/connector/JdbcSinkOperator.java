package dev.millrace.runtime.connector;

import org.apache.flink.api.common.functions.util.FunctionUtils;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.operators.sink.SinkOperator;

/**
 * Runs the sink of the JDBC connector 4.1.0, which would write its last rows only as it is closed.
 * Here they are written at the end of the input, so that closing need never fail.
 */
final class JdbcSinkOperator extends SinkOperator {
  private static final long serialVersionUID = 1L;
  private static final int NO_EVENT_TIME = -1;

  JdbcSinkOperator(SinkFunction<RowData> sink) {
    super(sink, NO_EVENT_TIME);
  }

  @Override
  public void finish() throws Exception {
    super.finish();
    // The sink has no state: this is its only way to flush.
    ((CheckpointedFunction) userFunction).snapshotState(null);
  }

  @Override
  public void close() {
    if (!QuietClosing.close(super::close)) {
      // Only a second try gets past the rows that it could not write, to the connection.
      var unused = QuietClosing.close(() -> FunctionUtils.closeFunction(userFunction));
    }
  }
}
