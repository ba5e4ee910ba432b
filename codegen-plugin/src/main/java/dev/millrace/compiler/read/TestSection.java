package dev.millrace.compiler.read;

import java.util.List;
import java.util.Locale;

/** The mappings of a test file. A test holds the JSON Schema of test files equal to these. */
public enum TestSection implements Keys {
  FILE("pipeline", "description", "tests"),
  TEST("description", "env", "params", "given", "expect"),
  EXPECTATION("rows", "changes");

  private final String keys;

  TestSection(String... keys) {
    this.keys = String.join(" ", keys);
  }

  @Override
  public List<String> keys() {
    return List.of(keys.split(" "));
  }

  @Override
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
