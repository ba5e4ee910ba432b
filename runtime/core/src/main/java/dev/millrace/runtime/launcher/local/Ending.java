package dev.millrace.runtime.launcher.local;

/** How a job that did not fail came to an end. */
enum Ending {
  /** Its input ended. */
  FINISHED,
  /** It was stopped with a savepoint. */
  SAVED,
  /** It was stopped without one. */
  CANCELLED,
  /** It only prints, and nobody reads that any more. */
  UNREAD
}
