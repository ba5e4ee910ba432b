package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.checked.CheckedArithmetic;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.Types;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.NullType;

/** Finds the expressions whose results differ from Flink's, by asking what the compiler changes. */
final class Differences {
  private static final Pattern TIMES =
      Pattern.compile(
          ".*(DATE|TIME|_TZ).*|EXTRACT|YEAR|QUARTER|MONTH|WEEK|DAYOF.*|HOUR|MINUTE|SECOND|FLOOR|CEIL.*");

  /** The compiler changes these around a checked operand too, and only to leave it unevaluated. */
  private static final Set<SqlKind> PASS_VALUES_ON =
      EnumSet.of(SqlKind.AS, SqlKind.AND, SqlKind.OR, SqlKind.DESCENDING, SqlKind.JOIN);

  private final Types types;
  private final Script script;
  private final Map<String, Problem> found = new LinkedHashMap<>();

  private Differences(Types types, Script script) {
    this.types = types;
    this.script = script;
  }

  /** One for each kind of difference on a line. */
  static List<Problem> in(SqlNode node, Types types, Script script) {
    Differences differences = new Differences(types, script);
    differences.visit(node);
    return List.copyOf(differences.found.values());
  }

  /** Tells whether the compiler changes the node or a part of it. */
  private boolean visit(SqlNode node) {
    boolean partsChange = false;
    for (SqlNode part : parts(node)) {
      partsChange |= visit(part);
    }
    if (!(node instanceof SqlCall call) || node.isA(PASS_VALUES_ON) || !isValue(call)) {
      return partsChange;
    }
    SqlNode function = Syntax.unwrapped(call);
    SqlNode checked = checked(call);
    boolean isReplaced = !name(Syntax.unwrapped(checked)).equals(name(function));
    if (checked != call && (!partsChange || (isReplaced && !name(call).equals("COALESCE")))) {
      Location place = script.at(call);
      String message = message(function);
      found.putIfAbsent(place.line() + message, ProblemKind.IMPORT_DIFFERS.at(place, message));
    }
    return partsChange || checked != call;
  }

  /** An aggregate function is checked together with its FILTER and OVER. */
  private static List<SqlNode> parts(SqlNode node) {
    List<SqlNode> parts = new ArrayList<>(Nodes.children(node));
    if (node.isA(EnumSet.of(SqlKind.OVER, SqlKind.FILTER))) {
      parts.addAll(0, parts(parts.remove(0)));
    }
    return parts;
  }

  private boolean isValue(SqlCall call) {
    return !call.isA(SqlKind.QUERY)
        && !(call instanceof SqlWithItem
            || call instanceof SqlMatchRecognize
            || call instanceof SqlWindow)
        && !call.isA(
            EnumSet.of(
                SqlKind.LATERAL, SqlKind.UNNEST, SqlKind.COLLECTION_TABLE, SqlKind.SNAPSHOT));
  }

  /** What cannot be checked apart from its query is taken to stay as it is. */
  private SqlNode checked(SqlCall call) {
    List<SqlNode> result = new ArrayList<>(List.of(call));
    var unused =
        FlinkErrors.failureOf(() -> result.set(0, CheckedArithmetic.rewrite(call, types, "")));
    return result.get(0);
  }

  private String message(SqlNode call) {
    String name = name(call);
    LogicalType first =
        Nodes.children(call).stream().findFirst().flatMap(types::of).orElseGet(NullType::new);
    boolean isWhole = first.is(LogicalTypeFamily.INTEGER_NUMERIC);
    boolean isTime = first.is(LogicalTypeFamily.DATETIME);
    if (name.equals("AVG") && isWhole) {
      return "AVG of whole numbers is a DOUBLE, where Flink cuts the fraction off";
    } else if (name.matches("VAR.*|STDDEV.*")) {
      return name + " is a DOUBLE, and keeps digits that Flink rounds away";
    } else if (name.matches("/|%|MOD")) {
      return "a division by zero, or a quotient that overflows, stops the job";
    } else if (name.matches("SUM|AVG|[-+*]|ABS|ROUND|TRUNCATE") && !isTime) {
      return "an overflow here widens the result or stops the job, where Flink wraps around or gives NULL";
    } else if (name.equals("CAST")) {
      return "a value that does not fit this cast stops the job, where Flink may wrap, cut or guess";
    } else if (name.equals("TRY_CAST")) {
      return "a value that does not fit this cast gives NULL, where Flink may wrap, cut or guess";
    } else if (name.matches("ITEM|ELEMENT")) {
      return "a missing element is NULL, where Flink may give -1 or empty text";
    } else if (isTime || TIMES.matcher(name).matches()) {
      return "an impossible date or time stops the job, and one that Flink gets wrong, as before 1970, is right";
    }
    return "these values are converted exactly or stop the job, where Flink may round or guess";
  }

  private static String name(SqlNode node) {
    return node instanceof SqlCall call
        ? call.getOperator().getName().toUpperCase(Locale.ROOT)
        : "";
  }
}
