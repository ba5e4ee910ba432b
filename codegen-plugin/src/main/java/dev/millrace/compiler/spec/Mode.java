package dev.millrace.compiler.spec;

/** How a job runs. */
public enum Mode {
  BATCH,
  STREAMING
}
