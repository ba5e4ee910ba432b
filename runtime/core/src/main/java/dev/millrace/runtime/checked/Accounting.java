package dev.millrace.runtime.checked;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Tally;
import dev.millrace.runtime.format.json.JsonText;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.ValuePrinter;
import java.util.List;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** The functions by which a row that leaves a job is counted, shown, or made to stop it. */
public final class Accounting {
  private Accounting() {}

  /** Called once for each row, so the optimizer must not move, merge or fold it. */
  abstract static class WithEffect extends CheckedFunction {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean isDeterministic() {
      return false;
    }
  }

  /** {@link BuiltIn#CHECKED_ROW}. */
  public static final class Stop extends WithEffect {
    private static final long serialVersionUID = 1L;

    public boolean eval(@Nullable StringData problem) {
      if (problem != null) {
        throw new DataException(problem.toString());
      }
      return true;
    }
  }

  /** {@link BuiltIn#ONLY_FOR}. */
  public static final class OnlyFor extends WithEffect {
    private static final long serialVersionUID = 1L;

    public boolean eval(StringData view) {
      return true;
    }
  }

  /** {@link BuiltIn#TALLIED}. */
  public static final class Tallied extends WithEffect {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Counter counter;

    @Override
    public void open(FunctionContext context) {
      counter =
          Tally.valueOf(call().texts().get(0))
              .counter(context.getMetricGroup(), call().texts().get(1));
    }

    public @Nullable StringData eval(
        StringData tally, StringData relation, Integer screen, @Nullable StringData reason) {
      if (reason != null) {
        requireNonNull(counter).inc();
      }
      return reason;
    }
  }

  /** {@link BuiltIn#VALUES_AS_JSON}. */
  public static final class AsJson extends CheckedFunction {
    private static final long serialVersionUID = 1L;

    private transient @Nullable ValuePrinter printer;

    @Override
    public void open(FunctionContext context) {
      List<LogicalType> types = call().arguments();
      RowType row =
          RowType.of(
              types.stream().skip(1).map(type -> type.copy(true)).toArray(LogicalType[]::new),
              call().texts().get(0).lines().toArray(String[]::new));
      printer =
          JsonText.printer(
              row,
              new Spelling("json", UTF_8.name(), null, null, null, call().zone(), false, false));
    }

    public StringData eval(StringData names, @Nullable Object... values) throws BadValue {
      return StringData.fromString(requireNonNull(printer).print(GenericRowData.of(values)));
    }
  }
}
