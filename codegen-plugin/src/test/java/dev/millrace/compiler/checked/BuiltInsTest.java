package dev.millrace.compiler.checked;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.Functions;
import dev.millrace.runtime.checked.CheckedFunctions;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.table.api.CompiledPlan;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.PlanReference;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.types.DataType;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls the checked functions as generated code does. */
@ExtendWith(MiniClusterExtension.class)
class BuiltInsTest {
  @Test
  void areKnownByNameAndInstalledOnce() {
    TableEnvironment tables = new Engine(RuntimeExecutionMode.BATCH).tables;

    Functions.installBuiltIns(tables);

    assertThat(tables.listModules()).containsExactly("core", CheckedFunctions.MODULE_NAME);
    assertThat(CheckedFunctions.isBuiltIn("checked_add")).isTrue();
    assertThat(CheckedFunctions.isBuiltIn("ADD")).isFalse();
  }

  @Test
  void areCallableFromTheTableApi() {
    Table input =
        new Engine(RuntimeExecutionMode.BATCH)
            .tables.sqlQuery(
                "SELECT * FROM (VALUES ('2024-03-04', 3000000000, 1.25)) AS v (s, b, d)");

    Table table =
        input
            .groupBy(call("CHECKED_TO_DATE", $("s"), "totals").as("day"))
            .select(
                $("day"),
                call("CHECKED_SUM", $("b").sum(), $("b").cast(DataTypes.DOUBLE()).sum(), "totals"),
                call("CHECKED_DECIMAL_MULTIPLY", $("d").max(), 2, "DECIMAL(38, 2)", "totals"));

    assertThat(Engine.rows(table)).containsExactly("2024-03-04, 3000000000, 2.50");
    assertThat(table.getResolvedSchema().getColumnDataTypes())
        .extracting(DataType::toString)
        .containsExactly("DATE", "BIGINT NOT NULL", "DECIMAL(38, 2) NOT NULL");
  }

  @Test
  void surviveACompiledPlan() {
    Engine first = withSink();
    String plan =
        first
            .with(
                "t",
                "SELECT * FROM (VALUES (1, '2024-03-04'), (3000000000, '2024-03-04')) AS v (b, s)")
            .checked("SELECT CAST(SUM(b) AS INT), CAST(s AS TIMESTAMP_LTZ(3)) FROM t GROUP BY s")
            .insertInto("sink")
            .compilePlan()
            .asJsonString();

    CompiledPlan loaded = withSink().tables.loadPlan(PlanReference.fromJsonString(plan));

    assertThatThrownBy(() -> loaded.execute().await())
        .hasStackTraceContaining("view 'totals': cannot cast 3000000001 to INT");
  }

  private static Engine withSink() {
    Engine engine = new Engine(RuntimeExecutionMode.STREAMING);
    engine.tables.executeSql(
        "CREATE TEMPORARY TABLE sink (n INT, t TIMESTAMP_LTZ(3)) WITH ('connector' = 'blackhole')");
    return engine;
  }
}
