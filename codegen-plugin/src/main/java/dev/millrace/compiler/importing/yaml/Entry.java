package dev.millrace.compiler.importing.yaml;

import java.util.ArrayList;
import java.util.List;

/** A value in a mapping or a list, with what is written around it. In a list, the key is unused. */
final class Entry {
  final String key;
  final Node value;
  final List<String> comments = new ArrayList<>();
  final List<String> remarks = new ArrayList<>();
  boolean isSpaced;

  Entry(String key, Node value) {
    this.key = key;
    this.value = value;
  }

  boolean hasComments() {
    return !comments.isEmpty() || !remarks.isEmpty();
  }
}
