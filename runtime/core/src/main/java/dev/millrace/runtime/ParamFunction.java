package dev.millrace.runtime;

import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;

/** A param's value as a function without arguments, which the planner folds into a constant. */
public final class ParamFunction extends ScalarFunction {
  private static final long serialVersionUID = 1L;

  private final DataType type;
  private final Object value;

  ParamFunction(DataType type, Object value) {
    this.type = type;
    this.value = value;
  }

  public Object eval() {
    return value;
  }

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return TypeInference.newBuilder()
        .inputTypeStrategy(InputTypeStrategies.NO_ARGS)
        .outputTypeStrategy(TypeStrategies.explicit(type.notNull()))
        .build();
  }
}
