package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.checked.Accounting;
import dev.millrace.runtime.plan.Planning;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.operations.FilterQueryOperation;
import org.apache.flink.table.operations.ProjectQueryOperation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SourceQueryOperation;

/** Takes the bad and the late rows out of one source or view, and accounts for each of them. */
public final class Screen {
  /** The columns of the built-in relation {@code rejects}. */
  public static final List<Column<?>> REJECTS_COLUMNS =
      Stream.of("relation", "position", "reason", "record")
          .<Column<?>>map(name -> Column.of(name, DataTypes.STRING()))
          .toList();

  private static final String VERDICT = "$verdict";

  private final String relation;
  private final List<Table> forks = new ArrayList<>();
  private final List<Table> rejected = new ArrayList<>();

  private int counts;

  private Screen(String relation) {
    this.relation = relation;
  }

  public static Screen of(String relation) {
    return new Screen(relation);
  }

  /** The rows that are on time. The others are counted. */
  public Table dropLate(Table table, Late rule) {
    return finished(table).where(counted(Tally.DROPPED_LATE, verdictOf(rule)).isNull());
  }

  /** The rows that are on time. The others are rejected. */
  public Table rejectLate(Table table, Late rule) {
    return reject(table, verdictOf(rule));
  }

  /** As {@link #rejectLate}, for a table that is updated. Each late change is a rejected row. */
  public Table rejectLateChanges(Table table, Late rule) {
    Table onTime = rejectLate(table, rule);
    String uid = "late_" + HexFormat.of().formatHex(relation.getBytes(UTF_8)) + "_" + counts;
    rejected.add(
        rejected
            .remove(rejected.size() - 1)
            .process(ChangeLog.class, Expressions.lit(uid).asArgument("uid")));
    return onTime;
  }

  /** The same rows. One without a time stops the job, since it belongs to no window. */
  public Table requireTime(Table table, Expression time) {
    String problem =
        "view '"
            + relation
            + "': a row belongs to no window, since its '"
            + time.asSummaryString()
            + "' is NULL; leave such rows out with 'where'";
    ApiExpression isNull = Column.api(time).isNull();
    return finished(table)
        .where(Verdicts.stopping(Verdicts.when(isNull, Expressions.lit(problem), Verdicts.none())));
  }

  /** The same rows. One that does not meet a check stops the job. */
  public Table failOnBad(Table table, Check... checks) {
    UnaryOperator<Expression> message =
        reason ->
            Expressions.concat("view '" + relation + "': a row ", reason, ": ", asJson(table));
    return finished(table)
        .where(Verdicts.stopping(Verdicts.of(List.of(checks), message, Verdicts.none())));
  }

  /** The rows that meet every check. The others are rejected. */
  public Table rejectBad(Table table, Check... checks) {
    return reject(table, Verdicts.of(List.of(checks), UnaryOperator.identity(), Verdicts.none()));
  }

  /** Decides once, in a column that both branches read, so that no row is in both or in neither. */
  Table reject(Table table, Expression verdict, Expression position, Expression record) {
    Table judged = Planning.fork(table.addColumns(counted(Tally.REJECTED, verdict).as(VERDICT)));
    ApiExpression reason = Expressions.$(VERDICT);
    forks.add(judged);
    rejected.add(
        asRejects(
            judged.where(reason.isNotNull()), Expressions.lit(relation), position, reason, record));
    return judged.where(reason.isNull()).dropColumns(reason);
  }

  /** The tables that must be computed once, for their verdicts to be the same for all readers. */
  List<Table> forks() {
    return forks;
  }

  List<Table> rejected() {
    return rejected;
  }

  static Table noRejects(TableEnvironment tables) {
    ApiExpression none = Verdicts.none();
    return asRejects(tables.fromValues(1).where(Expressions.lit(false)), none, none, none, none);
  }

  /**
   * A table whose own steps are done before any that follows. The optimizer would move a filter
   * ahead of a join or of another filter, where it would count or stop at rows that are not there,
   * or into a rank.
   */
  public Table finished(Table table) {
    if (leavesNoRowOut(table.getQueryOperation())) {
      return table;
    }
    Table fork = Planning.fork(table);
    forks.add(fork);
    return fork;
  }

  /**
   * The number keeps the optimizer from taking two screens of one view, as in a self-join, for one.
   */
  private ApiExpression counted(Tally tally, Expression verdict) {
    return Expressions.call("tallied", tally.name(), relation, ++counts, verdict);
  }

  private static boolean leavesNoRowOut(QueryOperation step) {
    boolean keepsRows =
        step instanceof ProjectQueryOperation
            || (step instanceof FilterQueryOperation filter
                && filter.getCondition() instanceof CallExpression call
                && call.getFunctionDefinition() instanceof Accounting.Stop);
    return step instanceof SourceQueryOperation
        || Planning.isFork(step)
        || (keepsRows && leavesNoRowOut(step.getChildren().get(0)));
  }

  private Table reject(Table table, Expression verdict) {
    return reject(table, verdict, Verdicts.none(), asJson(table));
  }

  private static Table asRejects(Table table, Expression... values) {
    return table.select(
        IntStream.range(0, values.length)
            .mapToObj(index -> Verdicts.text(values[index]).as(REJECTS_COLUMNS.get(index).name()))
            .toArray(Expression[]::new));
  }

  private static Expression verdictOf(Late rule) {
    return Verdicts.when(
        rule.condition(), Expressions.lit("arrived late: " + rule.reason()), Verdicts.none());
  }

  /** Columns whose names start with a dollar sign are the compiler's own. */
  private static Expression asJson(Table table) {
    return Verdicts.json(
        table.getResolvedSchema().getColumnNames().stream()
            .filter(name -> !name.startsWith("$"))
            .toList());
  }
}
