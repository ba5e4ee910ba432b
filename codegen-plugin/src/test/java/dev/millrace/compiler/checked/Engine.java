package dev.millrace.compiler.checked;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.Types;
import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Sql;
import java.lang.invoke.MethodHandle;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.planner.codegen.calls.BridgingFunctionGenUtil.DefaultExpressionEvaluatorFactory;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.StringUtils;

/** One Flink table environment, in which queries and expressions run as written or rewritten. */
final class Engine {
  static final String VIEW = "totals";

  final TableEnvironment tables;
  final FlinkSql sql;
  private final Map<String, Table> inputs = new LinkedHashMap<>();

  Engine(RuntimeExecutionMode mode) {
    Configuration configuration = new Configuration();
    configuration.set(ExecutionOptions.RUNTIME_MODE, mode);
    configuration.set(CoreOptions.DEFAULT_PARALLELISM, 1);
    configuration.set(TableConfigOptions.LOCAL_TIME_ZONE, "Europe/Berlin");
    tables = TableEnvironment.create(configuration);
    sql = new FlinkSql(tables);
  }

  Engine with(String name, Table table) {
    inputs.put(name, table);
    return this;
  }

  Engine with(String name, String query) {
    return with(name, tables.sqlQuery(query));
  }

  Types types(String query) {
    return sql.validate(query, inputs);
  }

  String rewrite(String query) {
    return FlinkSql.unparse(CheckedArithmetic.rewrite(sql.parseQuery(query), types(query), VIEW));
  }

  Table stock(String query) {
    return Sql.withNames(tables, inputs, () -> tables.sqlQuery(query));
  }

  Table checked(String query) {
    return stock(rewrite(query));
  }

  /** Rewrites an expression over these columns, as the one item of a query. */
  String rewrite(String expression, List<DataTypes.Field> columns) {
    String query = "SELECT " + expression + " FROM input";
    SqlNode item = ((SqlSelect) sql.parseQuery(query)).getSelectList().get(0);
    return FlinkSql.unparse(CheckedArithmetic.rewrite(item, types(query, columns), VIEW));
  }

  DataType type(String expression, List<DataTypes.Field> columns) {
    return DataTypes.of(types("SELECT " + expression + " FROM input", columns).row().getTypeAt(0));
  }

  /** The code that Flink generates for an expression, callable without a job around it. */
  Compiled compile(String expression, List<DataTypes.Field> columns) {
    DataType type = type(expression, columns);
    PlannerBase planner = (PlannerBase) ((TableEnvironmentImpl) tables).getPlanner();
    MethodHandle code =
        new DefaultExpressionEvaluatorFactory(
                tables.getConfig(),
                getClass().getClassLoader(),
                planner.getFlinkContext().getRexFactory())
            .createEvaluator(expression, type.nullable(), columns.toArray(DataTypes.Field[]::new))
            .open(new FunctionContext(null, getClass().getClassLoader(), null));
    return new Compiled(type, code);
  }

  record Compiled(DataType type, MethodHandle code) {
    Object apply(List<Object> values) {
      try {
        return code.invokeWithArguments(values);
      } catch (RuntimeException e) {
        throw e;
      } catch (Throwable e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private Types types(String query, List<DataTypes.Field> columns) {
    Schema.Builder schema = Schema.newBuilder().column("unused", DataTypes.INT());
    columns.forEach(column -> schema.column(column.getName(), column.getDataType()));
    Table input =
        tables.from(TableDescriptor.forConnector("datagen").schema(schema.build()).build());
    return sql.validate(query, Map.of("input", input));
  }

  /** Runs a job, and gives the rows that remain once its changes are applied. */
  static List<String> rows(Table table) {
    List<String> rows = new ArrayList<>();
    table
        .execute()
        .collect()
        .forEachRemaining(
            row -> {
              String text =
                  IntStream.range(0, row.getArity())
                      .mapToObj(i -> show(row.getField(i)))
                      .collect(joining(", "));
              if (row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER) {
                rows.add(text);
              } else {
                rows.remove(text);
              }
            });
    return rows;
  }

  /** The message that stops a job. */
  static String failure(Table table) {
    try {
      return "no failure, but " + rows(table);
    } catch (RuntimeException e) {
      return ExceptionUtils.findThrowable(e, DataException.class).orElseThrow(() -> e).getMessage();
    }
  }

  static String show(Object value) {
    return value instanceof BigDecimal number
        ? number.toPlainString()
        : StringUtils.arrayAwareToString(value);
  }
}
