package dev.millrace.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Reads the records of each message, which is usually one. */
public final class MessageDeserializer implements DeserializationSchema<RowData> {
  private static final long serialVersionUID = 1L;

  /** A message with no text is one empty line. */
  private static final byte[] EMPTY_LINE = {'\n'};

  private final RecordFormat format;
  private final RowShape shape;
  private final TypeInformation<RowData> producedType;
  private transient @Nullable Session session;

  private record Session(
      Origin origin, RecordFormat.MessageLayouts layouts, RowBuilder rows, Counter emptyLines) {}

  MessageDeserializer(RecordFormat format, RowShape shape, TypeInformation<RowData> producedType) {
    this.format = format;
    this.shape = shape;
    this.producedType = producedType;
  }

  @Override
  public void open(InitializationContext context) {
    open(null, format.ofMessages(shape), context.getMetricGroup());
  }

  /** Opens for the lines of one connection, which depend on each other as messages do not. */
  public void openForLines(String address, MetricGroup metrics) {
    open(address, format.ofLines(shape), metrics);
  }

  private void open(
      @Nullable String originName, RecordFormat.MessageLayouts layouts, MetricGroup metrics) {
    Origin origin = new Origin(format.relation(), originName);
    Counter emptyLines = Tally.SKIPPED_LINES.counter(metrics, format.relation());
    session =
        new Session(
            origin, layouts, new RowBuilder(shape, origin, Map.of(), emptyLines), emptyLines);
  }

  @Override
  public @Nullable RowData deserialize(byte @Nullable [] message) throws IOException {
    List<RowData> rows = new ArrayList<>(1);
    deserialize(message, new ListCollector<>(rows));
    if (rows.size() > 1) {
      throw new Origin(format.relation(), null)
          .failure(Origin.NO_LINE, "a message has several records, but the connector takes one");
    }
    return rows.isEmpty() ? null : rows.get(0);
  }

  @Override
  public void deserialize(byte @Nullable [] message, Collector<RowData> out) throws IOException {
    if (message != null) {
      deserialize(message, Origin.NO_LINE, out);
    }
  }

  /** Reads a message that is on the given line of its origin. */
  public void deserialize(byte[] message, long line, Collector<RowData> out) throws IOException {
    Session open = requireNonNull(session, "not opened");
    byte[] utf8 = Utf8Text.of(message, format.spelling());
    byte[] text = Utf8Text.start(utf8).offset() == utf8.length ? EMPTY_LINE : utf8;
    int unread = 0;
    try {
      Layout layout = open.layouts().of(text, Utf8Text.start(text));
      open.emptyLines().inc(layout.emptyLines());
      RecordScanner records =
          new RecordScanner(text, layout.data(), layout.framing(), format.sizeLimit());
      while (records.next()) {
        RowData row = open.rows().build(layout.decoder(), records, line);
        unread = (int) records.offset();
        if (row != null) {
          out.collect(row);
        }
      }
    } catch (BrokenInput e) {
      if (line != Origin.NO_LINE) {
        throw open.origin().failure(line, e.getMessage());
      }
      // The harm ends with the message. Stopping would bar the way to all those after it.
      String rest = new String(text, unread, text.length - unread, UTF_8);
      out.collect(open.rows().bad(String.valueOf(e.getMessage()), rest, line));
    }
  }

  @Override
  public boolean isEndOfStream(RowData row) {
    return false;
  }

  @Override
  public TypeInformation<RowData> getProducedType() {
    return producedType;
  }
}
