package dev.millrace.compiler.importing.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/**
 * What the compiler has shown a draft to need. Every set only grows, so the search for them ends.
 */
record Choices(
    Set<SqlNode> keptAsSql,
    Map<Insert, Set<String>> casts,
    Set<Insert> trustedKeys,
    Set<Table> standIns,
    Map<View, String> leftOut) {

  static Choices none() {
    return new Choices(
        new HashSet<>(), new HashMap<>(), new HashSet<>(), new HashSet<>(), new LinkedHashMap<>());
  }

  /** The columns of an insert that need a cast to the table's type. */
  Set<String> casts(Insert insert) {
    return casts.computeIfAbsent(insert, unused -> new HashSet<>());
  }
}
