package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.operators.window.tvf.common.SyncStateWindowProcessor;
import org.apache.flink.table.runtime.operators.window.tvf.common.WindowAggOperator;
import org.jspecify.annotations.Nullable;

/**
 * Closes the open windows of processing time when the input ends. Flink 2.2.1 drops their timers
 * then, and their rows with them. So each timer gets a twin in event time, so far in the future
 * that only the last watermark fires it.
 */
final class LastWindows<W> extends WrappedWindows<W> {
  private static final long serialVersionUID = 1L;
  private static final long FAR = Long.MAX_VALUE / 2;

  private transient @Nullable SyncStateContext<W> context;

  private LastWindows(SyncStateWindowProcessor<W> processor) {
    super(processor);
  }

  static void mend(Object operator) throws IllegalAccessException {
    if (operator instanceof WindowAggOperator<?, ?>
        && !(Boolean) FieldUtils.readField(operator, "isEventTime", true)) {
      FieldUtils.writeField(
          operator,
          FIELD,
          new LastWindows<>(
              (SyncStateWindowProcessor<?>) FieldUtils.readField(operator, FIELD, true)),
          true);
    }
  }

  @Override
  public void open(SyncStateContext<W> context) throws Exception {
    this.context = context;
    InternalTimerService<W> timers = context.getTimerService();
    InternalTimerService<W> twinned =
        proxy(
            InternalTimerService.class,
            (self, method, arguments) -> {
              if (method.getName().matches("(register|delete)ProcessingTimeTimer")) {
                twin(timers, method.getName().startsWith("register"), arguments);
              }
              return method.invoke(timers, arguments);
            });
    super.open(
        proxy(
            SyncStateContext.class,
            (self, method, arguments) ->
                method.getName().equals("getTimerService")
                    ? twinned
                    : method.invoke(context, arguments)));
  }

  @Override
  public void fireWindow(long time, W window) throws Exception {
    if (time < FAR) {
      requireNonNull(context).getTimerService().deleteEventTimeTimer(window, FAR + time);
    } else {
      KeyedStateBackend<RowData> state = requireNonNull(context).getKeyedStateBackend();
      RowData key = state.getCurrentKey();
      prepareCheckpoint();
      state.setCurrentKey(key);
      context.getTimerService().deleteProcessingTimeTimer(window, time - FAR);
    }
    super.fireWindow(time % FAR, window);
  }

  @Override
  public void clearWindow(long time, W window) throws Exception {
    super.clearWindow(time % FAR, window);
  }

  @SuppressWarnings("unchecked") // The arguments are those of the timer service's own method.
  private void twin(InternalTimerService<W> timers, boolean registers, Object[] arguments) {
    if (registers) {
      timers.registerEventTimeTimer((W) arguments[0], FAR + (Long) arguments[1]);
    } else {
      timers.deleteEventTimeTimer((W) arguments[0], FAR + (Long) arguments[1]);
    }
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // A class cannot name type arguments.
  private static <T> T proxy(Class<?> type, InvocationHandler handler) {
    return (T) Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
  }
}
