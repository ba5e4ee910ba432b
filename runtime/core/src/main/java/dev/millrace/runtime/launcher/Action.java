package dev.millrace.runtime.launcher;

/** A command of {@code job}, with its options filled in. */
interface Action {
  /** Returns whether it did all that was asked. If not, it has said why. */
  boolean run(Call call) throws Exception;
}
