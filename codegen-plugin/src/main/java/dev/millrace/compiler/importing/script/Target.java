package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.commons.lang3.StringUtils;

/**
 * The view that a query is to become.
 *
 * @param columns names for its columns, unless it keeps its own
 * @param origins the query and those around it, innermost first
 */
record Target(
    String name,
    Role role,
    List<String> columns,
    String description,
    Location place,
    List<SqlNode> origins) {

  enum Role {
    /** A {@code CREATE VIEW}. */
    VIEW,
    /** A query that {@code WITH} names. */
    WITH,
    /** A part of another query. */
    PART,
    /** A view on the way to another, which has no place of its own in the script. */
    STEP,
    /** The rows of a sink, and so the only ones whose order counts. */
    RESULT
  }

  static Target of(View view) {
    List<SqlNode> origins = view.with() == null ? List.of() : List.of(view.with());
    return new Target(
        view.name(),
        view.with() == null ? Role.VIEW : Role.WITH,
        view.columns(),
        view.description(),
        view.place(),
        origins);
  }

  /** For the rows that this query keeps of a view. */
  Target inPlaceOf(View view) {
    return new Target(view.name(), of(view).role(), List.of(), "", view.place(), origins);
  }

  Target within(SqlNode query) {
    return new Target(
        name,
        role,
        columns,
        description,
        place,
        Stream.concat(Stream.of(query), origins.stream()).toList());
  }

  Target part(String partName, List<String> partColumns, Location partPlace) {
    return new Target(partName, Role.PART, partColumns, "", partPlace, origins);
  }

  /** A step on the way to this view, named after it. */
  Target step(String word) {
    return new Target(
        StringUtils.left(name, 100) + "_" + word, Role.STEP, List.of(), "", place, origins);
  }
}
