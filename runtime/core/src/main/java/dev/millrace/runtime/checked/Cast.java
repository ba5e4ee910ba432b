package dev.millrace.runtime.checked;

import static java.util.Objects.requireNonNull;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** Casts that Flink 2.2 lets wrap around, saturate, guess or give {@code NULL}. */
public abstract class Cast extends CheckedFunction {
  private transient @Nullable Conversion conversion;

  @Override
  public final void open(FunctionContext context) {
    conversion = Conversion.of(call().arguments().get(0), call().result(), call().zone());
  }

  final @Nullable Object convert(Object value) {
    return requireNonNull(conversion).apply(value);
  }

  /** {@code CAST}. */
  public static final class OrStop extends Cast {
    public @Nullable Object eval(@Nullable Object value, StringData typeName, StringData view) {
      if (value == null) {
        return null;
      }
      Object result = convert(value);
      if (result == null) {
        throw failure(view, "cannot cast " + show(value) + " to " + nameOf(call().result()));
      }
      return result;
    }

    private String show(Object value) {
      DataStructureConverter<Object, Object> converter =
          DataStructureConverters.getConverter(DataTypes.of(call().arguments().get(0)));
      converter.open(getClass().getClassLoader());
      String text = StringUtils.arrayAwareToString(converter.toExternal(value));
      return value instanceof StringData ? quoted(text) : shortened(text);
    }
  }

  /** {@code TRY_CAST}. */
  public static final class OrNull extends Cast {
    public @Nullable Object eval(@Nullable Object value, StringData typeName) {
      return value == null ? null : convert(value);
    }
  }
}
