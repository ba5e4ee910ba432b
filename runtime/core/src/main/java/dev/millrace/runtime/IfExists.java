package dev.millrace.runtime;

/** What a file sink does about files already at its path, when a job starts without saved state. */
public enum IfExists {
  FAIL,
  APPEND,
  REPLACE
}
