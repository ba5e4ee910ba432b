package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.spec.Text;
import java.util.List;

/** A YAML node, with aliases and {@code <<} already applied. */
sealed interface Yaml {
  Location location();

  /** Text as it was typed. {@code isNull} is for an unquoted {@code null}, {@code ~} or nothing. */
  record Scalar(Text text, boolean isNull) implements Yaml {
    @Override
    public Location location() {
      return text.location();
    }
  }

  record Sequence(Location location, List<Yaml> items) implements Yaml {}

  record Mapping(Location location, List<Entry> entries) implements Yaml {}

  record Entry(Text key, Yaml value) {
    boolean isNull() {
      return value instanceof Scalar scalar && scalar.isNull();
    }
  }
}
