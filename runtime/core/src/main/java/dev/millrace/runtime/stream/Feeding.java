package dev.millrace.runtime.stream;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.DataException;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Turns each element of a user's stream, a row or a {@link Change}, into a row of a relation. */
final class Feeding<E> extends ProcessFunction<E, Row> {
  private static final long serialVersionUID = 1L;

  private final String relation;
  private final Conversion conversion;
  private final @Nullable EventTime eventTime;

  /**
   * The column that takes each element's timestamp.
   *
   * @param isInstant whether it is a {@code TIMESTAMP_LTZ}
   */
  record EventTime(int position, boolean isInstant) implements Serializable {}

  Feeding(String relation, Conversion conversion, @Nullable EventTime eventTime) {
    this.relation = relation;
    this.conversion = conversion;
    this.eventTime = eventTime;
  }

  @Override
  public void processElement(E element, Context context, Collector<Row> out) {
    Row row;
    if (element instanceof Change<?> change) {
      row = (Row) requireNonNull(conversion.apply(change.row()));
      row.setKind(change.kind());
    } else if (element instanceof Row given && given.getKind() != RowKind.INSERT) {
      throw new DataException(
          relation + " was fed a row of kind " + given.getKind() + "; use Streams.feedChanges");
    } else {
      row = (Row) requireNonNull(conversion.apply(element));
    }
    if (eventTime != null) {
      Instant time = timeOf(context.timestamp());
      row.setField(
          eventTime.position(),
          eventTime.isInstant() ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC));
    }
    out.collect(row);
  }

  private Instant timeOf(@Nullable Long timestamp) {
    if (timestamp == null || timestamp == TimestampAssigner.NO_TIMESTAMP) {
      throw new DataException(
          relation
              + " takes its event time from the stream, which has no timestamps;"
              + " call assignTimestampsAndWatermarks first");
    }
    return Instant.ofEpochMilli(timestamp);
  }
}
