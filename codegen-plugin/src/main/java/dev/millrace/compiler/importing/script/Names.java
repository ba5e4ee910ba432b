package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.sql.Nodes;
import dev.millrace.runtime.Sql;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.commons.lang3.StringUtils;

/** Names that must differ from each other, such as those of a view's columns. */
final class Names {
  private static final int LONGEST = 110;
  private static final Set<SqlKind> PASS_A_COLUMN_ON =
      EnumSet.of(SqlKind.IDENTIFIER, SqlKind.CAST, SqlKind.ITEM, SqlKind.DOT);

  private final Set<String> taken = new HashSet<>();

  /** The name, or else the first of {@code name_2}, {@code name_3} and so on that is free. */
  static String unlike(String wanted, Predicate<String> isTaken) {
    String name = wanted;
    for (int number = 2; isTaken.test(name); number++) {
      name = StringUtils.left(wanted, LONGEST) + "_" + number;
    }
    return name;
  }

  String claim(String wanted) {
    return claim(wanted, Set.of());
  }

  /** Also keeps clear of names that others will want. */
  String claim(String wanted, Set<String> reserved) {
    String name = unlike(wanted, other -> taken.contains(other) || reserved.contains(other));
    taken.add(name);
    return name;
  }

  /** Whether Flink made the name up, or a spec cannot have it. */
  static boolean isUnusable(String name) {
    return name.matches("EXPR\\$\\d+|\\$.*|\\*");
  }

  /** A name for an expression that has none, such as {@code sum_price}. */
  static String describing(SqlNode expression) {
    Optional<String> column =
        Nodes.all(expression, SqlIdentifier.class).stream()
            .filter(name -> !name.isStar())
            .map(Syntax::lastName)
            .filter(name -> !isUnusable(name))
            .findFirst();
    String function = Syntax.functionName(Syntax.unwrapped(expression)).toLowerCase(Locale.ROOT);
    return StringUtils.left(
        function.matches("[a-z]\\w*") && !function.equals("cast")
            ? function + column.map(name -> "_" + name).orElse("")
            : column.filter(name -> expression.isA(PASS_A_COLUMN_ON)).orElse("computed"),
        LONGEST);
  }

  /** A name inside an expression. A spec needs no backticks around a word that SQL reserves. */
  static String inSql(String name) {
    return name.matches("[A-Za-z_]\\w*") && !name.matches("(?i)true|false|null|unknown|not|case")
        ? name
        : Sql.quote(name);
  }
}
