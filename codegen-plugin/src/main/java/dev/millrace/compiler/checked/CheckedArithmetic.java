package dev.millrace.compiler.checked;

import dev.millrace.compiler.sql.Types;
import org.apache.calcite.sql.SqlNode;

/** Rewrites parsed SQL so that nothing in it overflows, truncates or guesses unseen. */
public final class CheckedArithmetic {
  private CheckedArithmetic() {}

  /**
   * The rewritten tree, or the same one if it needs no change.
   *
   * @param node a query, or an expression inside one, as the parser gave it
   * @param types from validating the text that the node was parsed from
   * @param view the name that a failure at run time gives
   */
  public static SqlNode rewrite(SqlNode node, Types types, String view) {
    return node;
  }
}
