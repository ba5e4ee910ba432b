package dev.millrace.runtime.format;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.Tally;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Writes each row as a message, with no line break at its end. */
public final class MessageSerializer implements SerializationSchema<RowData> {
  private static final long serialVersionUID = 1L;

  private final RowPrinter printer;
  private transient @Nullable RowOutput output;

  public MessageSerializer(RowPrinter printer) {
    this.printer = printer;
  }

  @Override
  public void open(InitializationContext context) throws IOException {
    output =
        new RowOutput(
            printer,
            false,
            Tally.ESCAPED_FORMULAS.counter(context.getMetricGroup(), printer.shared().relation()));
  }

  @Override
  public byte[] serialize(RowData row) {
    RowOutput open = requireNonNull(output, "not opened");
    try {
      open.header();
      open.row(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return open.take(1).getBytes(open.charset());
  }
}
