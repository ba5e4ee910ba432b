package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.SortedMap;

/**
 * One piece of a job's state. Formulas are written over the columns of the sources, so they do not
 * depend on the views between.
 *
 * @param step what keeps it, such as "grouping" or "join 2"
 * @param id what Flink knows it by. It changes whenever the saved bytes could not be read as
 *     before.
 * @param keys the formula and type of each key
 * @param holds the formula and type of each value
 * @param layout what else decides how it is stored
 * @param rows which rows have gone into it
 * @param functions the signatures of the spec's own functions that have gone into it, by class
 * @param follows the ids of earlier state whose past rows it cannot do without: steps that retract
 *     what they emitted, and sources that end
 */
public record Piece(
    Owner owner,
    String step,
    String id,
    List<String> keys,
    List<String> holds,
    String layout,
    String rows,
    SortedMap<String, String> functions,
    List<String> follows) {

  /** The name that its owner had when the state was first kept. */
  public String firstName() {
    return id.replaceFirst("(?s)/[^/]*/[^/]*$", "");
  }

  boolean meansTheSameAs(Piece other) {
    return keys.equals(other.keys)
        && holds.equals(other.holds)
        && rows.equals(other.rows)
        && functions.equals(other.functions);
  }

  @Override
  public String toString() {
    return "the " + step + " of " + owner;
  }
}
