package dev.millrace.runtime;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/**
 * The data stops the job, and would stop it again, so Flink does not restart it. The message is
 * complete by itself: it names the cause and the place.
 */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class DataException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DataException(String message) {
    super(message);
  }

  public DataException(String message, Throwable cause) {
    super(message, cause);
  }
}
