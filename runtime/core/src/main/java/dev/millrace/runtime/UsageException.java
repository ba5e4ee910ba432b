package dev.millrace.runtime;

/** The job was called wrongly, for example without a param that it needs. The exit status is 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }
}
