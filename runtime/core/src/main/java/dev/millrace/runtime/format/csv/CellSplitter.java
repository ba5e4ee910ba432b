package dev.millrace.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Undecodable;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** Splits one framed record into its cells. */
final class CellSplitter {
  private final Cells cells = new Cells();
  private final CharsetDecoder utf8 = Undecodable.markingDecoder(UTF_8);
  private final LooseSplitter loose;
  private @Nullable StandardSplitter standard;

  CellSplitter(Dialect dialect, String nullLiteral) {
    this.loose = new LooseSplitter(dialect, nullLiteral, cells, utf8);
    this.standard =
        StandardSplitter.reads(dialect) ? new StandardSplitter(dialect, cells, utf8) : null;
  }

  Cells split(byte[] bytes, int from, int to) throws BadValue, BrokenInput {
    if (standard != null && to - from <= StandardSplitter.MAX_LENGTH) {
      if (standard.split(bytes, from, to)) {
        return cells;
      }
      // FastCSV cannot go on after a record that it does not take. Both agree on all the others.
      standard = null;
    }
    loose.split(bytes, from, to);
    return cells;
  }
}
