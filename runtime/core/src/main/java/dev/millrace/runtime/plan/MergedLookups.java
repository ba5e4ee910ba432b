package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.streaming.api.operators.ProcessOperator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamElement;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.runtime.generated.GeneratedClass;
import org.apache.flink.table.runtime.operators.join.lookup.LookupJoinRunner;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Flink's lookup join, which holds rows back for up to {@code max-delay} and asks once for each of
 * their keys. Unlike a cache, it gives no row an answer from before the row arrived. Rows and
 * watermarks leave in the order that they came in, and none is held at a checkpoint.
 */
final class MergedLookups extends ProcessOperator<RowData, RowData> {
  private static final long serialVersionUID = 1L;
  private static final int MOST_HELD = 10_000;

  /** The runner's field for what asks the connector. It has no setter. */
  private static final String FETCHER = "fetcher";

  private final RowDataSerializer rows;
  private final List<RowData.FieldGetter> keys;
  private final long delayMillis;
  private final List<StreamElement> held = new ArrayList<>();
  private final Map<List<@Nullable Object>, List<RowData>> answers = new HashMap<>();
  private transient @Nullable FlatMapFunction<RowData, RowData> fetcher;
  private int answered;
  private boolean hasTimer;

  private MergedLookups(
      LookupJoinRunner runner, RowType input, PlanGraph.Node step, Duration delay) {
    super(runner);
    this.rows = new RowDataSerializer(input);
    this.keys =
        step.json.path("lookupKeys").findValues("index").stream()
            .map(index -> RowData.createFieldGetter(input.getTypeAt(index.asInt()), index.asInt()))
            .toList();
    this.delayMillis = delay.toMillis();
  }

  /** Only a {@link LookupFunction} promises rows that can be kept, as Flink's own cache does. */
  static void install(OneInputTransformation<?, ?> operator, PlanGraph.Node step, Duration delay)
      throws IllegalAccessException {
    if (operator.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory
        && factory.getOperator() instanceof ProcessOperator<?, ?> process
        && process.getUserFunction() instanceof LookupJoinRunner runner
        && FieldUtils.readField(runner, "generatedFetcher", true) instanceof GeneratedClass<?> code
        && Stream.of(code.getReferences()).anyMatch(LookupFunction.class::isInstance)) {
      RowType input = ((InternalTypeInfo<?>) operator.getInputType()).toRowType();
      FieldUtils.writeField(
          operator,
          "operatorFactory",
          SimpleOperatorFactory.of(new MergedLookups(runner, input, step, delay)),
          true);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // That is the field's type.
  public void open() throws Exception {
    super.open();
    fetcher = (FlatMapFunction<RowData, RowData>) FieldUtils.readField(userFunction, FETCHER, true);
    FieldUtils.writeField(
        userFunction, FETCHER, (FlatMapFunction<RowData, RowData>) this::fetchOnce, true);
  }

  @Override
  public void processElement(StreamRecord<RowData> row) throws Exception {
    hold(row.copy(rows.copy(row.getValue())));
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    if (held.isEmpty()) {
      super.processWatermark(watermark);
    } else {
      hold(watermark);
    }
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus status) throws Exception {
    release();
    super.processWatermarkStatus(status);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
    release();
    super.prepareSnapshotPreBarrier(checkpoint);
  }

  @Override
  public void finish() throws Exception {
    release();
    super.finish();
  }

  /** The runner closes what its field holds. */
  @Override
  public void close() throws Exception {
    if (fetcher != null) {
      FieldUtils.writeField(userFunction, FETCHER, fetcher, true);
    }
    super.close();
  }

  private void hold(StreamElement element) throws Exception {
    held.add(element);
    if (held.size() >= MOST_HELD) {
      release();
    } else if (!hasTimer) {
      hasTimer = true;
      var unused =
          getProcessingTimeService()
              .registerTimer(
                  getProcessingTimeService().getCurrentProcessingTime() + delayMillis,
                  now -> {
                    hasTimer = false;
                    release();
                  });
    }
  }

  private void release() throws Exception {
    for (StreamElement element : held) {
      if (element.isWatermark()) {
        super.processWatermark(element.asWatermark());
      } else {
        super.processElement(element.asRecord());
      }
    }
    held.clear();
    answers.clear();
    answered = 0;
  }

  private void fetchOnce(RowData row, Collector<RowData> matches) throws Exception {
    List<@Nullable Object> key = new ArrayList<>(keys.size());
    keys.forEach(column -> key.add(column.getFieldOrNull(row)));
    List<RowData> answer = answers.get(key);
    if (answer == null) {
      answer = new ArrayList<>(1);
      requireNonNull(fetcher).flatMap(row, new ListCollector<>(answer));
      if (answered < MOST_HELD) {
        answered += answer.size();
        answers.put(key, answer);
      }
    }
    answer.forEach(matches::collect);
  }
}
