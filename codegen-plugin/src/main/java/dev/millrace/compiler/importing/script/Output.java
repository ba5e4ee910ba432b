package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A column of a query's result, under its name in the spec. */
record Output(String name, SqlNode node, @Nullable Location place) {
  Output named(String other) {
    return new Output(other, node, place);
  }
}
