package dev.millrace.compiler.read;

import java.util.List;

/** The keys that one kind of mapping takes. */
public interface Keys {
  List<String> keys();

  /** The mapping's name in messages and in the JSON Schema. */
  String word();
}
