package dev.millrace.runtime.checked;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.functions.FunctionContext;
import org.jspecify.annotations.Nullable;

/**
 * {@link BuiltIn#PRECEDENCE}: bytes that are greatest for the row that comes first in an order.
 *
 * <p>Flink 2.2.1 takes the first row of each group for final, and so never takes it back when a
 * better one arrives, unless the order is by a single descending key. This makes any order one.
 */
public final class Precedence extends CheckedFunction {
  private static final long serialVersionUID = 1L;
  private static final int DECIMAL_BYTES = 17;
  private static final BigInteger ABOVE_ANY_DECIMAL =
      BigInteger.ONE.shiftLeft(8 * DECIMAL_BYTES - 2);

  private transient List<String> directions = List.of();

  @Override
  public void open(FunctionContext context) {
    directions = List.of(call().texts().get(0).split(", "));
  }

  public byte[] eval(StringData order, @Nullable Object... keys) throws IOException {
    return bytes(directions, keys);
  }

  static byte[] bytes(List<String> directions, @Nullable Object[] keys) throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(16 * keys.length);
    for (int index = 0; index < keys.length; index++) {
      int start = out.length();
      String direction = directions.get(index);
      Object key = keys[index];
      out.write(key != null ? 1 : direction.endsWith("HIGH") ? 2 : 0);
      if (key != null) {
        ascending(key, out);
      }
      for (int at = start; at < out.length() && direction.startsWith("ASC"); at++) {
        out.getSharedBuffer()[at] ^= -1;
      }
    }
    return out.getCopyOfBuffer();
  }

  /** Writes bytes that are in the order of the values, and never the start of another value's. */
  private static void ascending(Object key, DataOutputSerializer out) throws IOException {
    if (key instanceof Double || key instanceof Float) {
      // Adding zero makes one number of 0.0 and -0.0.
      long bits = Double.doubleToLongBits(((Number) key).doubleValue() + 0.0);
      out.writeLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
    } else if (key instanceof Number whole) {
      out.writeLong(whole.longValue() ^ Long.MIN_VALUE);
    } else if (key instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (key instanceof DecimalData decimal) {
      out.write(decimal.toBigDecimal().unscaledValue().add(ABOVE_ANY_DECIMAL).toByteArray());
    } else if (key instanceof TimestampData time) {
      out.writeLong(time.getMillisecond() ^ Long.MIN_VALUE);
      out.writeInt(time.getNanoOfMillisecond());
    } else {
      for (byte part : key instanceof StringData text ? text.toBytes() : (byte[]) key) {
        out.write(part);
        if (part == 0) {
          out.write(-1);
        }
      }
      out.writeShort(0);
    }
  }
}
