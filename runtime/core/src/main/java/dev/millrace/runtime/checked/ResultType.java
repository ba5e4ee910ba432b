package dev.millrace.runtime.checked;

import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeStrategy;
import org.apache.flink.table.types.utils.DataTypeUtils;

/** How a checked function's result type follows from its call. */
enum ResultType implements TypeStrategy {
  BIGINT,
  DOUBLE,
  NULLABLE_DOUBLE,
  BOOLEAN,
  BYTES,
  STRING,
  DATE,
  TIMESTAMP,
  TIMESTAMP_LTZ,
  HIGH_DIGITS,
  WHOLE_ROWS,
  FIRST_ARGUMENT,
  NULLABLE_FIRST_ARGUMENT,
  /**
   * The type that the last argument but one spells out. It is not derived from the operands, whose
   * types can change when the optimizer puts constants in their place.
   */
  NAMED,
  /** The type that the last argument spells out. */
  NULLABLE_NAMED;

  @Override
  public Optional<DataType> inferType(CallContext call) {
    List<DataType> arguments = CheckedFunction.argumentTypes(call);
    DataType type =
        switch (this) {
          case BIGINT -> nullIfAnyIs(DataTypes.BIGINT(), arguments);
          case DOUBLE -> nullIfAnyIs(DataTypes.DOUBLE(), arguments);
          case NULLABLE_DOUBLE -> DataTypes.DOUBLE();
          case BOOLEAN -> DataTypes.BOOLEAN().notNull();
          case BYTES -> DataTypes.BYTES().notNull();
          case STRING -> DataTypes.STRING();
          case DATE -> DataTypes.DATE();
          case TIMESTAMP -> DataTypes.TIMESTAMP(3);
          case TIMESTAMP_LTZ -> DataTypes.TIMESTAMP_LTZ(3);
          case HIGH_DIGITS -> DataTypes.DECIMAL(Totals.HALF_OF_THE_DIGITS, 0);
          case FIRST_ARGUMENT -> DataTypeUtils.removeTimeAttribute(arguments.get(0));
          case NULLABLE_FIRST_ARGUMENT -> arguments.get(0).nullable();
          case WHOLE_ROWS -> WholeRows.resultType(arguments.get(0));
          case NAMED -> nullIfAnyIs(named(call, arguments.size() - 2), arguments);
          case NULLABLE_NAMED -> named(call, arguments.size() - 1).nullable();
        };
    return Optional.of(DataTypeUtils.toInternalDataType(type));
  }

  private static DataType named(CallContext call, int position) {
    String type =
        call.getArgumentValue(position, String.class)
            .orElseThrow(() -> call.newValidationError("The type must be a text literal."));
    return call.getDataTypeFactory().createDataType(type);
  }

  private static DataType nullIfAnyIs(DataType type, List<DataType> arguments) {
    return arguments.stream().anyMatch(argument -> argument.getLogicalType().isNullable())
        ? type.nullable()
        : type.notNull();
  }
}
