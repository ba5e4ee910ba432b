package dev.millrace.runtime.connector;

import java.util.HashSet;
import java.util.Set;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.ValidationException;

/**
 * Refuses a lookup whose results would have to be taken back. Flink looks the row up again for a
 * retraction, and so retracts something else if the table has changed since.
 *
 * <p>Flink 2.2.1's {@code TRY_RESOLVE} is no cure: it remembers one result for each lookup key,
 * which is the wrong one as soon as two rows share that key.
 */
public final class Lookups {
  private Lookups() {}

  /** Checks one lookup join of a compiled plan. */
  public static void check(JsonNode join) {
    Set<String> changes = new HashSet<>();
    join.path("inputChangelogMode").forEach(kind -> changes.add(kind.asText()));
    // What follows replaces and deletes rows by their key, and each change is sure to reach it.
    boolean isUpsert =
        changes.contains("UPDATE_AFTER")
            && !changes.contains("UPDATE_BEFORE")
            && join.path("joinType").asText().equals("LEFT");
    if (!changes.equals(Set.of("INSERT")) && !isUpsert) {
      String table = join.at("/temporalTable/lookupTableSource/table/identifier").asText();
      throw new ValidationException(
          "rows that are updated look up '%s', which may have changed when they are taken back; join its changes without 'as-of: now', or write a 'left' lookup straight to an upsert sink"
              .formatted(table.replaceFirst("^.*`\\.`(.*)`$", "$1")));
    }
  }
}
