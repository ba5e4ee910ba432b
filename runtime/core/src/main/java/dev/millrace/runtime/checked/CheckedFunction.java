package dev.millrace.runtime.checked;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.DataException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentCount;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.ConstantArgumentCount;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.Signature;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the checked functions share. Arguments arrive as they are, with no cast or conversion, and
 * the planner makes a copy for each call that knows the call's types. Plans hold only the name.
 */
public abstract class CheckedFunction extends ScalarFunction implements SpecializedFunction {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_SHOWN = 200;

  private @Nullable BuiltIn builtIn;
  private @Nullable Call call;

  /**
   * One call, as it was planned. Flink gives calls that are equal in this one instance to share.
   *
   * @param texts the arguments that are text literals
   */
  record Call(List<LogicalType> arguments, List<String> texts, LogicalType result, ZoneId zone)
      implements Serializable {}

  final CheckedFunction as(BuiltIn name) {
    this.builtIn = name;
    return this;
  }

  final BuiltIn builtIn() {
    return requireNonNull(builtIn);
  }

  final Call call() {
    return requireNonNull(call);
  }

  @Override
  public final UserDefinedFunction specialize(SpecializedContext context) {
    CallContext planned = context.getCallContext();
    String zone = context.getConfiguration().get(TableConfigOptions.LOCAL_TIME_ZONE);
    CheckedFunction copy = builtIn().create();
    copy.call =
        new Call(
            planned.getArgumentDataTypes().stream().map(DataType::getLogicalType).toList(),
            IntStream.range(0, planned.getArgumentDataTypes().size())
                .filter(
                    i ->
                        planned.isArgumentLiteral(i)
                            && planned
                                .getArgumentDataTypes()
                                .get(i)
                                .getLogicalType()
                                .is(LogicalTypeFamily.CHARACTER_STRING))
                .mapToObj(i -> planned.getArgumentValue(i, String.class))
                .flatMap(Optional::stream)
                .toList(),
            planned.getOutputDataType().orElseThrow().getLogicalType(),
            zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
                ? ZoneId.systemDefault()
                : ZoneId.of(zone));
    return copy;
  }

  @Override
  public final TypeInference getTypeInference(DataTypeFactory types) {
    return TypeInference.newBuilder()
        .inputTypeStrategy(new InternalArguments())
        .outputTypeStrategy(builtIn().resultType())
        .build();
  }

  static DataException failure(StringData view, String problem) {
    return new DataException("view '" + view + "': " + problem);
  }

  static DataException overflow(StringData view, String operation, LogicalType type) {
    return failure(view, operation + " does not fit " + nameOf(type));
  }

  static DataException divisionByZero(StringData view, String operation) {
    return failure(view, operation + " divides by zero");
  }

  static String quoted(Object text) {
    return "'" + shortened(text.toString()) + "'";
  }

  static String shortened(String text) {
    return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...";
  }

  static String nameOf(LogicalType type) {
    return type.copy(true).asSummaryString();
  }

  /**
   * The internal classes of a call's arguments. An instant counts as nullable, because Flink 2.2
   * types PROCTIME() as NOT NULL but generates code for it as if it were not.
   */
  static List<DataType> argumentTypes(CallContext call) {
    return call.getArgumentDataTypes().stream()
        .map(
            type ->
                type.getLogicalType().is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
                    ? type.nullable()
                    : type)
        .map(DataTypeUtils::toInternalDataType)
        .toList();
  }

  private static final class InternalArguments implements InputTypeStrategy {
    @Override
    public ArgumentCount getArgumentCount() {
      return ConstantArgumentCount.from(1);
    }

    @Override
    public Optional<List<DataType>> inferInputTypes(CallContext call, boolean throwOnFailure) {
      return Optional.of(argumentTypes(call));
    }

    @Override
    public List<Signature> getExpectedSignatures(FunctionDefinition definition) {
      return List.of(Signature.of(Signature.Argument.of("*")));
    }
  }
}
