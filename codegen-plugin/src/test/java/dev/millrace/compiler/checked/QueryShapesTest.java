package dev.millrace.compiler.checked;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.sql.FlinkSql;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plans each query of {@code queries.sql}, as written and as rewritten. No job runs. */
class QueryShapesTest {
  private static final Engine BATCH = engine(RuntimeExecutionMode.BATCH);
  private static final Engine STREAMING = engine(RuntimeExecutionMode.STREAMING);

  /** A query, under comments that say what its rewritten plan has and what its columns are. */
  record Shape(String query, List<String> notes) {
    Engine engine() {
      return notes.contains("streaming") ? STREAMING : BATCH;
    }

    List<String> noted(String key) {
      return notes.stream()
          .filter(note -> note.startsWith(key + ": "))
          .map(note -> note.substring(key.length() + 2))
          .toList();
    }

    @Override
    public String toString() {
      return query;
    }
  }

  static List<Shape> shapes() throws IOException {
    try (InputStream in = QueryShapesTest.class.getResourceAsStream("queries.sql")) {
      return Pattern.compile("\n\n")
          .splitAsStream(new String(in.readAllBytes(), UTF_8))
          .map(
              text ->
                  new Shape(
                      text.lines().filter(line -> !line.startsWith("--")).collect(joining("\n")),
                      text.lines()
                          .filter(line -> line.startsWith("-- "))
                          .map(line -> line.substring(3))
                          .toList()))
          .filter(shape -> !shape.query().isBlank())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void meansTheSameWhenWrittenOutAndParsedAgain(Shape shape) {
    Engine engine = shape.engine();

    String written = FlinkSql.unparse(engine.sql.parseQuery(shape.query()));

    assertThat(tree(engine.stock(written)))
        .as(written)
        .isEqualTo(tree(engine.stock(shape.query())));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void keepsItsColumnNamesAndPlansAsNoted(Shape shape) {
    Table table = shape.engine().checked(shape.query());
    String explained = table.explain();
    String plan = explained.substring(explained.indexOf("== Optimized Execution Plan"));

    assertThat(table.getResolvedSchema().getColumnNames())
        .isEqualTo(shape.engine().stock(shape.query()).getResolvedSchema().getColumnNames());
    shape.noted("types").forEach(types -> assertThat(types(table)).isEqualTo(types));
    shape.noted("has").forEach(part -> assertThat(plan).contains(part));
    shape.noted("lacks").forEach(part -> assertThat(plan).doesNotContain(part));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void leavesTheGivenTreeAlone(Shape shape) {
    Engine engine = shape.engine();
    SqlNode parsed = engine.sql.parseQuery(shape.query());
    String before = FlinkSql.unparse(parsed);

    SqlNode rewritten = CheckedArithmetic.rewrite(parsed, engine.types(shape.query()), Engine.VIEW);

    assertThat(FlinkSql.unparse(parsed)).isEqualTo(before);
    assertThat(rewritten == parsed)
        .as(FlinkSql.unparse(rewritten))
        .isEqualTo(shape.notes().contains("unchanged"));
  }

  private static String types(Table table) {
    return table.getResolvedSchema().getColumnDataTypes().stream()
        .map(type -> type.nullable().toString())
        .collect(joining(", "));
  }

  private static String tree(Table table) {
    return RelOptUtil.toString(((PlannerQueryOperation) table.getQueryOperation()).getCalciteTree())
        .replaceAll("\\$cor\\d+", "\\$cor");
  }

  private static Engine engine(RuntimeExecutionMode mode) {
    Engine engine = new Engine(mode);
    engine.tables.executeSql(
        """
        CREATE TEMPORARY TABLE t (
          i INT, j INT, b BIGINT, d DECIMAL(7, 2), big DECIMAL(38, 2), f DOUBLE, s STRING,
          xs ARRAY<INT>, r ROW<x INT, y STRING>, m MAP<STRING, INT>, ts TIMESTAMP(3),
          pt AS PROCTIME(), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
        WITH ('connector' = 'filesystem', 'path' = 'unread', 'format' = 'json')\
        """);
    engine.tables.executeSql(
        """
        CREATE TEMPORARY TABLE rates (
          k INT, rate INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts, PRIMARY KEY (k) NOT ENFORCED)
        WITH ('connector' = 'datagen', 'number-of-rows' = '1')\
        """);
    engine
        .tables
        .getConfig()
        .set("table.exec.mini-batch.enabled", "true")
        .set("table.exec.mini-batch.size", "100")
        .set("table.exec.mini-batch.allow-latency", "1s");
    engine.tables.createTemporarySystemFunction("twice", Twice.class);
    engine.tables.createTemporarySystemFunction("to_date", Twice.class);
    return engine.with("t", engine.tables.from("t")).with("rates", engine.tables.from("rates"));
  }

  /** A user's function, which takes nothing wider than an INT. */
  public static final class Twice extends ScalarFunction {
    public Integer eval(Integer n) {
      return n * 2;
    }
  }
}
