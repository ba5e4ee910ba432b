package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.SqlNames;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** A join with {@code as-of}: a lookup, or a temporal join. */
final class AsOfJoin {
  private final Flow flow;
  private final JoinSpec join;
  private final LoweredRelation relation;
  private final Code right;
  private final Scope rightScope;
  private final Expr on;

  AsOfJoin(Flow flow, JoinSpec join, Code right, Scope rightScope, Expr on) {
    this.flow = flow;
    this.join = join;
    this.relation = flow.context().relation(join.with());
    this.right = right;
    this.rightScope = rightScope;
    this.on = on;
  }

  void lookUp() {
    sql(
        "SELECT *\nFROM (SELECT *, PROCTIME() AS `$now` FROM %s) AS probe\n%s JOIN %s FOR SYSTEM_TIME AS OF probe.`$now`\nON %s"
            .formatted(Flow.INPUT, join.type(), JoinStep.RIGHT, condition()));
    drop("$now");
  }

  void temporal(Text asOf) {
    Field time = flow.scope().column(asOf);
    List<Field> key =
        relation.facts().key().stream().flatMap(name -> rightScope.named(name).stream()).toList();
    List<Field> versionTimes = rightScope.with(Field.Trait.EVENT_TIME);
    if (relation.is(LoweredRelation.Flag.BROKEN)) {
      throw Abandoned.quietly();
    }
    if (key.isEmpty() || versionTimes.isEmpty()) {
      throw ProblemKind.BAD_JOIN
          .at(
              join.with().location(),
              "'"
                  + relation.id()
                  + "' has no versions: it lacks "
                  + (key.isEmpty() ? "a key" : "an event time"))
          .hint(
              "join a source that has 'primary-key' and 'watermark', or a view that keeps the last row by event time with 'deduplicate'")
          .abandon();
    }
    if (!key.stream().allMatch(column -> on.reads().containsKey(column.physical()))) {
      throw ProblemKind.BAD_JOIN
          .at(
              on.location(),
              "a temporal join must match the whole key of '"
                  + relation.id()
                  + "': "
                  + String.join(", ", relation.facts().key()))
          .abandon();
    }
    TimeColumns.require(flow, time, asOf.location(), "a temporal join");
    Field since = versionTimes.get(0);
    flow.readsAll(List.of(time, since));
    if (flow.isStreaming()) {
      Lateness.beforeOrderedStep(flow, time, asOf.location(), "temporal join");
      sql(
          "SELECT * FROM %1$s\n%2$s JOIN %3$s FOR SYSTEM_TIME AS OF %1$s.%4$s\nON %5$s"
              .formatted(Flow.INPUT, join.type(), JoinStep.RIGHT, time.sql(), condition()));
      return;
    }
    // Flink has no temporal join in batch mode, so each version gets the time at which it ends.
    // Its LEAD takes no instants.
    sql(
        """
        SELECT * FROM %1$s
        %2$s JOIN (
          SELECT *, MIN(%5$s) OVER (
            PARTITION BY %6$s ORDER BY %5$s ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING) AS `$until`
          FROM %3$s)
        ON (%7$s) AND %4$s >= %5$s AND (`$until` IS NULL OR %4$s < `$until`)"""
            .formatted(
                Flow.INPUT,
                join.type(),
                JoinStep.RIGHT,
                time.sql(),
                since.sql(),
                SqlNames.list(key.stream().map(Field::physical)),
                on.sql()));
    drop("$until");
  }

  private String condition() {
    return condition(on.node());
  }

  private String condition(SqlNode node) {
    List<SqlNode> operands = Nodes.children(node);
    if (node.getKind() == SqlKind.AND) {
      return operands.stream().map(this::condition).collect(joining(" AND "));
    }
    for (int side = 0; side < 2 && node.getKind() == SqlKind.EQUALS; side++) {
      for (Field key : rightScope.fields()) {
        if (key.sql().equals(Expr.sql(operands.get(side)))) {
          return matching(operands.get(1 - side), key);
        }
      }
    }
    return node.getKind() == SqlKind.OR ? "(" + Expr.sql(node) + ")" : Expr.sql(node);
  }

  private String matching(SqlNode value, Field key) {
    LogicalType type = rightScope.typeOf(key);
    String sql = value instanceof SqlIdentifier ? Expr.sql(value) : "(" + Expr.sql(value) + ")";
    // Flink would widen the key itself, and then not know it. A number that it cannot hold matches
    // nothing.
    if (type.is(LogicalTypeFamily.INTEGER_NUMERIC)
        && requireNonNull(on.types())
            .of(value)
            .filter(
                given ->
                    given.is(LogicalTypeFamily.INTEGER_NUMERIC)
                        && !Widening.losesNothing(given, type))
            .isPresent()) {
      sql = "CHECKED_TRY_CAST(%s, '%s')".formatted(sql, type.copy(true).asSerializableString());
    }
    // Flink's temporal join matches NULL to NULL, and the optimizer would drop a plain test for it.
    return sql
        + " = "
        + key.sql()
        + (type.isNullable() && !join.isLookup() ? " AND OR_NULL(" + sql + ") IS NOT NULL" : "");
  }

  private void sql(String text) {
    List<Field> fields =
        Stream.concat(
                flow.scope().fields().stream(), rightScope.fields().stream().map(Field::untimed))
            .toList();
    flow.sql(join.with().location(), JoinStep.RIGHT, text, Map.of(JoinStep.RIGHT, right), fields);
  }

  private void drop(String column) {
    flow.apply(
        join.with().location(),
        JoinStep.RIGHT,
        table -> table.call("dropColumns", new Code.StepColumn(column)));
  }
}
