package dev.millrace.compiler.checked;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.types.DataType;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs each line of {@code expressions.txt}, which gives stock Flink's result beside the right one.
 */
@ExtendWith(MiniClusterExtension.class)
class ExpressionsTest {
  private static final Pattern INPUT = Pattern.compile("«([^»]*)»");
  private static final String STOPS = "stops: ";
  private static final Engine ENGINE = new Engine(RuntimeExecutionMode.BATCH);
  private static final Map<String, Input> INPUTS = new HashMap<>();

  record Example(String expression, String stock, String right) {
    String constant() {
      return INPUT.matcher(expression).replaceAll("$1");
    }

    @Override
    public String toString() {
      return expression;
    }
  }

  private record Input(DataType type, Object value) {}

  static List<Example> examples() throws IOException {
    try (InputStream in = ExpressionsTest.class.getResourceAsStream("expressions.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" \\| ", -1))
          .map(cells -> new Example(cells[0], cells[1], cells[2]))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void isRightWhereStockFlinkGivesWhatTheLineSays(Example example) {
    List<DataTypes.Field> columns = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    String expression =
        INPUT
            .matcher(example.expression())
            .replaceAll(
                found -> {
                  Input input = INPUTS.computeIfAbsent(found.group(1), ExpressionsTest::input);
                  String name = "c" + columns.size();
                  columns.add(DataTypes.FIELD(name, input.type()));
                  values.add(input.value());
                  return name;
                });

    String stock = stock(expression, columns, values);
    String right = checked(expression, columns, values);

    assertThat(example + " | " + stock + " | " + right)
        .isEqualTo(example + " | " + example.stock() + " | " + example.right());
  }

  @Test
  void constantsAreFoldedToTheSameValues() throws IOException {
    List<Example> examples =
        examples().stream().filter(example -> !example.right().startsWith(STOPS)).toList();

    Row row = ENGINE.checked(select(examples)).execute().collect().next();

    assertThat(
            IntStream.range(0, row.getArity())
                .mapToObj(i -> examples.get(i) + " | " + Engine.show(row.getField(i))))
        .containsExactlyElementsOf(
            examples.stream().map(each -> each + " | " + each.right()).toList());
  }

  @Test
  void constantsThatFailArePlannedAndStopTheJob() throws IOException {
    List<Example> examples =
        examples().stream().filter(example -> example.right().startsWith(STOPS)).toList();
    Table table = ENGINE.checked(select(examples));

    String plan = table.explain();

    assertThat(plan.substring(plan.indexOf("Optimized Execution Plan")).split(" AS EXPR\\$\\d+"))
        .filteredOn(item -> item.contains("CHECKED_"))
        .hasSameSizeAs(examples);
    assertThat(Engine.failure(table)).startsWith("view 'totals': ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DATE '2024-02-30'",
        "TIMESTAMP '2024-02-30 10:00:00'",
        "TIME '25:00:00'",
        "99999999999999999999"
      })
  void flinkItselfRefusesALiteralThatIsOutOfRange(String literal) {
    assertThatThrownBy(() -> ENGINE.checked("SELECT " + literal))
        .hasMessageFindingMatch("Illegal \\w+ literal|out of range");
  }

  private static String select(List<Example> examples) {
    return examples.stream().map(Example::constant).collect(joining(", ", "SELECT ", ""));
  }

  private static Input input(String constant) {
    Engine.Compiled compiled = ENGINE.compile(constant, List.of());
    return new Input(compiled.type().nullable(), compiled.apply(List.of()));
  }

  private static String stock(
      String expression, List<DataTypes.Field> columns, List<Object> values) {
    try {
      return Engine.show(ENGINE.compile(expression, columns).apply(values));
    } catch (RuntimeException e) {
      return "throws";
    }
  }

  private static String checked(
      String expression, List<DataTypes.Field> columns, List<Object> values) {
    Engine.Compiled compiled = ENGINE.compile(ENGINE.rewrite(expression, columns), columns);
    try {
      return Engine.show(compiled.apply(values));
    } catch (DataException e) {
      return e.getMessage().replace("view 'totals': ", STOPS);
    }
  }
}
