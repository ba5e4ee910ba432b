package dev.millrace.runtime.launcher.local;

import java.util.function.Supplier;

/** How urgently the user wants a running job to stop. */
public enum StopRequest {
  NONE,
  /** With a savepoint, if the job keeps state. */
  ORDERLY,
  AT_ONCE;

  /** Where requests come from. */
  public interface Source {
    /** Starts to listen, and returns the most urgent request so far whenever it is asked. */
    Supplier<StopRequest> listen();
  }
}
