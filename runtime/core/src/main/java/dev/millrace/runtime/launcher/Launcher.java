package dev.millrace.runtime.launcher;

import dev.millrace.runtime.Pipeline;

/** The entry point of {@code bin/job}. */
public final class Launcher {
  private Launcher() {}

  /** The {@code main} of a generated class: {@code job run NAME} with these options. */
  public static void run(Pipeline pipeline, String... options) {
    throw new UnsupportedOperationException();
  }
}
