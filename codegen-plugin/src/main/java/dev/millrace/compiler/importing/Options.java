package dev.millrace.compiler.importing;

/** Spells the values of a connector's options. */
public final class Options {
  private Options() {}

  /** Text in which nothing is read as a param. */
  public static String literal(String text) {
    return text.replace("${", "$${");
  }
}
