package dev.millrace.runtime.format;

/** Finds where records end in UTF-8 text, without reading their values. */
public interface Framing {
  /** Where a record lies in a buffer. It is filled again for each record. */
  final class Frame {
    int start;
    int end;
    int next;
    int breaksBefore;
    int breaks;

    /**
     * Sets the frame.
     *
     * @param next where the search for the following record begins
     * @param breaksBefore the line breaks that were passed before {@code start}
     * @param breaks the line breaks that were passed before {@code next}
     */
    public void set(int start, int end, int next, int breaksBefore, int breaks) {
      this.start = start;
      this.end = end;
      this.next = next;
      this.breaksBefore = breaksBefore;
      this.breaks = breaks;
    }
  }

  /**
   * Frames the first record between {@code from} and {@code limit}.
   *
   * @param last whether the input ends at {@code limit}
   * @return false if more input is needed or, at the end, if no record is left
   */
  boolean find(byte[] bytes, int from, int limit, boolean last, Frame frame) throws BrokenInput;

  /** A likely cause of a record that does not end, as the end of a sentence. */
  default String whyEndless() {
    return "";
  }
}
