package dev.millrace.compiler.expression;

import dev.millrace.compiler.checked.Guards;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.Token;
import dev.millrace.compiler.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * An expression that Flink has validated, with its checks for overflow added.
 *
 * @param node its names are those of the Flink table
 * @param types of the node's parts; absent if it is a plain column
 * @param reads the columns that it names, by their names in the Flink table
 * @param column the column that it is, if it is nothing more
 */
public record Expr(
    Location location,
    SqlNode node,
    @Nullable Types types,
    LogicalType type,
    Map<String, Field> reads,
    @Nullable Field column) {

  public static Expr of(Field field, Scope scope, Location location) {
    return new Expr(
        location,
        new SqlIdentifier(field.physical(), SqlParserPos.QUOTED_ZERO),
        null,
        scope.typeOf(field),
        Map.of(field.physical(), field),
        field);
  }

  public String sql() {
    return column != null ? column.sql() : sql(node);
  }

  public Set<Field.Origin> origins() {
    return reads.values().stream()
        .flatMap(field -> field.origins().stream())
        .collect(Collectors.toSet());
  }

  /** The column that this becomes under a name. */
  public Field as(String name) {
    return column != null
        ? column.renamed(name).without(Field.Trait.HIDDEN)
        : canStop()
            ? Field.made(name, origins(), Field.Trait.FALLIBLE)
            : Field.made(name, origins());
  }

  /** Whether computing it, or a column that it reads, can stop the job. */
  public boolean canStop() {
    return Guards.canStop(node)
        || reads.values().stream().anyMatch(field -> field.is(Field.Trait.FALLIBLE));
  }

  /** Every call in the expression, outermost first. */
  public List<SqlCall> calls() {
    return Nodes.all(node, SqlCall.class);
  }

  /** Calcite breaks lines inside some calls. Those inside a string literal must stay. */
  public static String sql(SqlNode node) {
    String text = FlinkSql.unparse(node);
    StringBuilder line = new StringBuilder();
    int done = 0;
    for (Token token : Token.split(text)) {
      line.append(token.start() > done && done > 0 ? " " : "").append(token.text());
      done = token.end();
    }
    return line.toString();
  }
}
