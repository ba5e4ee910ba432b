package dev.millrace.runtime.stream;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a value of one Java class into one of another. It is made once, and sent to every task. */
interface Conversion extends Serializable {
  Conversion NONE = value -> value;

  @Nullable Object apply(Object value);

  default @Nullable Object applyOrNull(@Nullable Object value) {
    return value == null ? null : apply(value);
  }

  static Conversion ofMap(Conversion keys, Conversion values) {
    return map -> {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      ((Map<?, ?>) map)
          .forEach((key, value) -> converted.put(keys.applyOrNull(key), values.applyOrNull(value)));
      return converted;
    };
  }
}
