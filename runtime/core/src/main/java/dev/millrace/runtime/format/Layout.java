package dev.millrace.runtime.format;

/**
 * How the records of one file or message are laid out.
 *
 * @param data where the first record starts
 * @param titleLines the number of lines with text above the header
 * @param emptyLines the number of other lines above the header
 */
public record Layout(
    RecordScanner.Position data,
    int titleLines,
    int emptyLines,
    Framing framing,
    RecordDecoder decoder) {

  /** The same layout for text that has nothing but records, from {@code start} on. */
  public Layout from(RecordScanner.Position start) {
    return new Layout(start, 0, 0, framing, decoder);
  }
}
