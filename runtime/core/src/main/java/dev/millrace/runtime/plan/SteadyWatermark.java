package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a source task's watermark at or ahead of that of every step after it.
 *
 * <p>Late rows are screened out by the watermark of the task that reads them, so a later step whose
 * own is further on would drop rows unseen. In Flink that happens twice: later steps ignore an idle
 * task, and windows restore their watermark while sources start without one. So here an idle task
 * is never shown as idle, but takes on the watermark of the busy ones, and the watermark is
 * restored.
 */
final class SteadyWatermark extends AbstractStreamOperator<RowData>
    implements OneInputStreamOperator<RowData, RowData> {
  private static final long serialVersionUID = 1L;
  private static final long REPORT_EVERY_MILLIS = 500;

  private final String group;
  private final boolean sharesGroup;
  private transient @Nullable ListState<Long> saved;
  private long reached = Long.MIN_VALUE;
  private long emitted = Long.MIN_VALUE;
  private boolean isIdle;

  /**
   * Starts without a watermark.
   *
   * @param group the name of the sources whose rows meet in steps that go by time
   * @param sharesGroup whether this source is not the only one of them
   */
  SteadyWatermark(String group, boolean sharesGroup) {
    this.group = group;
    this.sharesGroup = sharesGroup;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    saved =
        context
            .getOperatorStateStore()
            .getUnionListState(new ListStateDescriptor<>("watermark", LongSerializer.INSTANCE));
    reached =
        StreamSupport.stream(saved.get().spliterator(), false)
            .min(Long::compare)
            .orElse(Long.MIN_VALUE);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    requireNonNull(saved).update(List.of(reached));
  }

  @Override
  public void open() throws Exception {
    super.open();
    if (sharesGroup || getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks() > 1) {
      var unused =
          getProcessingTimeService()
              .scheduleWithFixedDelay(now -> report(), 0, REPORT_EVERY_MILLIS);
    }
  }

  @Override
  public void processElement(StreamRecord<RowData> row) {
    advance(reached);
    output.collect(row);
  }

  @Override
  public void processWatermark(Watermark watermark) {
    advance(watermark.getTimestamp());
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus status) {
    isIdle = status.isIdle();
  }

  private void report() throws IOException {
    long[] report = {
      getOperatorID().getLowerPart() + getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
      reached,
      isIdle ? 1 : 0
    };
    long common =
        getRuntimeContext()
            .getGlobalAggregateManager()
            .updateGlobalAggregate(group, report, new CommonWatermark());
    advance(isIdle ? common : reached);
  }

  private void advance(long watermark) {
    reached = Math.max(reached, watermark);
    if (reached > emitted) {
      emitted = reached;
      output.emitWatermark(new Watermark(reached));
    }
  }

  /**
   * The least watermark of the busy tasks or, if all are idle, the greatest. The job manager runs
   * it. A report is a task's number, its watermark and whether it is idle, in a type that Flink can
   * send.
   */
  private static final class CommonWatermark
      implements AggregateFunction<long[], Map<Long, CommonWatermark.Report>, Long> {
    private static final long serialVersionUID = 1L;

    /** A task that has ended, or is gone after a rescaling, stops reporting. */
    private static final long FORGET_AFTER_NANOS = Duration.ofSeconds(10).toNanos();

    record Report(long watermark, boolean isIdle, long heardAt) {}

    @Override
    public Map<Long, Report> createAccumulator() {
      return new HashMap<>();
    }

    @Override
    public Map<Long, Report> add(long[] report, Map<Long, Report> reports) {
      long now = System.nanoTime();
      reports.put(report[0], new Report(report[1], report[2] == 1, now));
      reports
          .values()
          .removeIf(
              other ->
                  other.watermark() == Long.MAX_VALUE
                      || now - other.heardAt() > FORGET_AFTER_NANOS);
      return reports;
    }

    @Override
    public Long getResult(Map<Long, Report> reports) {
      return reports.values().stream()
          .filter(report -> !report.isIdle())
          .mapToLong(Report::watermark)
          .min()
          .orElse(
              reports.values().stream().mapToLong(Report::watermark).max().orElse(Long.MIN_VALUE));
    }

    @Override
    public Map<Long, Report> merge(Map<Long, Report> one, Map<Long, Report> other) {
      one.putAll(other);
      return one;
    }
  }
}
