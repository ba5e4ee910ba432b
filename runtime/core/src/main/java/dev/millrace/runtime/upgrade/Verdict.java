package dev.millrace.runtime.upgrade;

/** What an edit does to a piece of state, to a sink or to the whole job. */
public enum Verdict {
  KEPT("kept", false),
  /** It starts empty. */
  NEW("new", false),
  /** It starts empty, but needs rows that came before. */
  INCOMPLETE("new", false),
  DROPPED("dropped", true),
  /** It is restored, but was made by other rules than will go on with it. */
  CHANGED_MEANING("kept under a changed meaning", true),
  /** It cannot be restored, and starts empty. */
  INCOMPATIBLE("incompatible", true),
  /** A sink that its readers can go on with. */
  EXTENDED("extended", false),
  BREAKS_READERS("breaks its readers", true);

  private final String words;
  private final boolean isBreaking;

  Verdict(String words, boolean isBreaking) {
    this.words = words;
    this.isBreaking = isBreaking;
  }

  public boolean isBreaking() {
    return isBreaking;
  }

  @Override
  public String toString() {
    return words;
  }
}
