package dev.millrace.testkit.script;

/** A sink, or else a source or view, whose rows a test looks at. */
public record Target(String name, boolean sink) {
  @Override
  public String toString() {
    return (sink ? "the sink '" : "'") + name + "'";
  }
}
