package dev.millrace.runtime.format;

import dev.millrace.runtime.format.value.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Set;

/** One of Millrace's formats with its options, as files and messages are read in it. */
public interface RecordFormat extends Serializable {
  SharedOptions shared();

  default String relation() {
    return shared().relation();
  }

  default Spelling spelling() {
    return shared().spelling();
  }

  default RecordLimit sizeLimit() {
    return shared().sizeLimit();
  }

  /**
   * Learns a file's layout from its beginning.
   *
   * @param text the file as UTF-8, standing at {@code start}
   * @param given the columns that the file need not have, since its folder gives their values
   */
  Layout ofFile(InputStream text, RecordScanner.Position start, RowShape shape, Set<String> given)
      throws IOException, BrokenInput;

  /** Prepares to read many messages. */
  MessageLayouts ofMessages(RowShape shape);

  /** Prepares to read the lines of one connection, of which the first may be a header. */
  default MessageLayouts ofLines(RowShape shape) {
    return ofMessages(shape);
  }

  /** Gives the layout of a message in UTF-8. */
  @FunctionalInterface
  interface MessageLayouts {
    Layout of(byte[] text, RecordScanner.Position start) throws IOException, BrokenInput;
  }
}
