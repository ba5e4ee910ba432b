package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Arrow;
import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.emit.Listings;
import dev.millrace.compiler.lineage.Derivation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source, a view or a sink, as the report shows it.
 *
 * @param address absent for a view and for {@code rejects}
 * @param yaml absent for {@code rejects}
 */
record Part(
    Kind kind,
    String name,
    String description,
    @Nullable Address address,
    List<Box.Clause> clauses,
    List<Column> columns,
    List<Arrow> inputs,
    Derivation derivation,
    @Nullable Excerpt yaml,
    Listings.Listing java) {

  enum Kind {
    SOURCE("source"),
    VIEW("view"),
    REJECTS("built-in"),
    SINK("sink");

    final String word;

    Kind(String word) {
      this.word = word;
    }
  }

  /** A column. Its definition is the expression that the spec gives it, or is empty. */
  record Column(String name, String type, String description, String definition) {}

  String id() {
    return kind == Kind.SINK ? idOfSink(name) : idOf(name);
  }

  static String idOf(String relation) {
    return "relation/" + relation;
  }

  static String idOfSink(String sink) {
    return "sink/" + sink;
  }
}
