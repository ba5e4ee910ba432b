package dev.millrace.runtime.format;

/** A fault after which the records that follow cannot be trusted, so it is never just a bad row. */
public final class BrokenInput extends Exception {
  private static final long serialVersionUID = 1L;

  public BrokenInput(String reason) {
    super(reason);
  }
}
