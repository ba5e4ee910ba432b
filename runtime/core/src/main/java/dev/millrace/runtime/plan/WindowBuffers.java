package dev.millrace.runtime.plan;

import java.lang.reflect.Field;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.flink.table.runtime.operators.aggregate.window.LocalSlicingWindowAggOperator;
import org.apache.flink.table.runtime.operators.aggregate.window.buffers.RecordsWindowBuffer;
import org.apache.flink.table.runtime.operators.aggregate.window.buffers.WindowBuffer;
import org.apache.flink.table.runtime.operators.window.tvf.common.WindowAggOperator;

/**
 * Has the buffers of windows start with one page of hash buckets, and grow as they need. Flink
 * 2.2.1 starts them with 1 MiB and clears all of it as each window closes, which for a window of a
 * few thousand rows is more work than the rows are. It has no setting for this.
 */
final class WindowBuffers {
  private WindowBuffers() {}

  /** This comes before a window's processor is {@linkplain WrappedWindows wrapped}. */
  static void shrink(Object operator) throws IllegalAccessException {
    if (operator instanceof LocalSlicingWindowAggOperator) {
      replaceFactoryIn(operator);
    } else if (operator instanceof WindowAggOperator) {
      replaceFactoryIn(FieldUtils.readField(operator, WrappedWindows.FIELD, true));
    }
  }

  private static void replaceFactoryIn(Object holder) throws IllegalAccessException {
    for (Field field : FieldUtils.getAllFieldsList(holder.getClass())) {
      if (field.getType() == WindowBuffer.LocalFactory.class) {
        var plain = (WindowBuffer.LocalFactory) FieldUtils.readField(field, holder, true);
        WindowBuffer.LocalFactory small =
            (owner, memory, size, task, out, zone) ->
                shrunk(plain.create(owner, memory, size, task, out, zone));
        FieldUtils.writeField(field, holder, small, true);
      } else if (field.getType() == WindowBuffer.Factory.class) {
        var plain = (WindowBuffer.Factory) FieldUtils.readField(field, holder, true);
        WindowBuffer.Factory small =
            (owner, memory, size, task, timers, backend, state, byEventTime, zone) ->
                shrunk(
                    plain.create(
                        owner, memory, size, task, timers, backend, state, byEventTime, zone));
        FieldUtils.writeField(field, holder, small, true);
      }
    }
  }

  private static WindowBuffer shrunk(WindowBuffer buffer) throws ReflectiveOperationException {
    if (buffer instanceof RecordsWindowBuffer) {
      Object map = FieldUtils.readField(buffer, "recordsBuffer", true);
      MethodUtils.invokeMethod(
          map, true, "returnSegments", FieldUtils.readField(map, "bucketSegments", true));
      MethodUtils.invokeMethod(map, true, "initBucketSegments", 1);
    }
    return buffer;
  }
}
