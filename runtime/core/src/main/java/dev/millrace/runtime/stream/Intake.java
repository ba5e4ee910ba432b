package dev.millrace.runtime.stream;

import dev.millrace.runtime.DataException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Plans how a user's value becomes one of a Flink type, in Flink's default classes. What the
 * classes show to be wrong is refused at once, and what only a value can show stops the job.
 *
 * @param place names the value in messages, such as {@code orders.lines.price}
 * @param generated the value's shape in the generated class, whose records are read by position
 */
record Intake(String place, LogicalType type, Shape generated) {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]");

  /** Leaves the field {@code unfilled} of a row {@code NULL}, for the caller to fill in. */
  Conversion rowFrom(Shape given, @Nullable String unfilled) {
    RowType row = (RowType) type;
    boolean hasClass = generated.type() != Row.class && generated.type() != Object.class;
    List<JavaField> own = hasClass ? JavaField.ofGenerated(generated.type(), row) : List.of();
    List<Shape.Member> members = given.members();
    IdentityHashMap<Shape.Member, String> taken = new IdentityHashMap<>();
    Conversion[] fields = new Conversion[row.getFieldCount()];
    for (int i = 0; i < fields.length; i++) {
      String name = row.getFields().get(i).getName();
      if (name.equals(unfilled)) {
        fields[i] = value -> null;
        continue;
      }
      Shape.Member member =
          hasClass && given.type() == generated.type()
              ? Shape.Reflected.member(own.get(i))
              : memberFor(name, members, given);
      String rival = taken.put(member, name);
      if (rival != null) {
        throw refusal(
            given, "its field '%s' could be '%s' or '%s'".formatted(member.name(), rival, name));
      }
      Shape shape = hasClass ? own.get(i).shape() : new Shape.Reflected(Object.class);
      fields[i] = new Intake(place + "." + name, row.getTypeAt(i), shape).fieldFrom(member);
    }
    return value -> {
      Row converted = new Row(fields.length);
      for (int i = 0; i < fields.length; i++) {
        converted.setField(i, fields[i].apply(value));
      }
      return converted;
    };
  }

  private Shape.Member memberFor(String column, List<Shape.Member> members, Shape given) {
    List<Shape.Member> found = members.stream().filter(m -> m.name().equals(column)).toList();
    if (found.isEmpty()) {
      found = members.stream().filter(m -> letters(m.name()).equals(letters(column))).toList();
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    List<String> names =
        (found.isEmpty() ? members : found).stream().map(Shape.Member::name).toList();
    throw refusal(
        given,
        "it has %s field for '%s' among %s"
            .formatted(found.isEmpty() ? "no" : "more than one", column, names));
  }

  private static String letters(String name) {
    return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private Conversion fieldFrom(Shape.Member member) {
    Conversion getter = member.getter();
    Conversion conversion = valueFrom(member.shape());
    return row -> conversion.applyOrNull(getter.apply(row));
  }

  private Conversion valueFrom(Shape given) {
    Conversion conversion =
        switch (type.getTypeRoot()) {
          case ROW ->
              given.equals(new Shape.Reflected(Row.class)) ? Conversion.NONE : rowFrom(given, null);
          case ARRAY -> arrayFrom(given);
          case MAP, MULTISET -> {
            require(given, Map.class.isAssignableFrom(given.type()), "a Map");
            yield Conversion.ofMap(
                part(0).valueFrom(given.part(0)), part(1).valueFrom(given.part(1)));
          }
          default -> {
            Class<?> needed = type.getDefaultConversion();
            require(given, needed.isAssignableFrom(given.type()), needed.getSimpleName());
            yield scalar(place, type);
          }
        };
    return type.isNullable() ? conversion : new NotNull(place, conversion);
  }

  private Conversion arrayFrom(Shape given) {
    require(
        given,
        given.type().isArray() || List.class.isAssignableFrom(given.type()),
        "a List or an array");
    Conversion element = part(0).valueFrom(given.part(0));
    Class<?> elementClass = RowClasses.partOf(type, 0).getDefaultConversion();
    return value -> {
      Object source = value instanceof List<?> list ? list.toArray() : value;
      Object array = Array.newInstance(elementClass, Array.getLength(source));
      for (int i = 0; i < Array.getLength(source); i++) {
        Array.set(array, i, element.applyOrNull(Array.get(source, i)));
      }
      return array;
    };
  }

  private static Conversion scalar(String place, LogicalType type) {
    if (type instanceof DecimalType decimal) {
      return value -> exactly((BigDecimal) value, decimal, place);
    }
    if (type.isAnyOf(LogicalTypeFamily.TIME, LogicalTypeFamily.TIMESTAMP)) {
      // Flink keeps the extra digits until a row is first serialized, so results would vary.
      long step = (long) Math.pow(10, 9 - LogicalTypeChecks.getPrecision(type));
      return value -> {
        Temporal time = (Temporal) value;
        return time.with(
            ChronoField.NANO_OF_SECOND, time.getLong(ChronoField.NANO_OF_SECOND) / step * step);
      };
    }
    return Conversion.NONE;
  }

  /** Flink would round the value, or put {@code NULL} in its place. */
  private static BigDecimal exactly(BigDecimal value, DecimalType type, String place) {
    DecimalData stored = DecimalData.fromBigDecimal(value, type.getPrecision(), type.getScale());
    if (stored == null || stored.toBigDecimal().compareTo(value) != 0) {
      throw new DataException(place + ": " + value + " does not fit " + type.asSummaryString());
    }
    return value;
  }

  private Intake part(int index) {
    return new Intake(
        place + "[]",
        RowClasses.partOf(type, index),
        generated.type() == Object.class ? generated : generated.part(index));
  }

  private void require(Shape given, boolean fits, String needed) {
    if (!fits) {
      throw refusal(given, type.asSummaryString() + " takes " + needed);
    }
  }

  private IllegalArgumentException refusal(Shape given, String reason) {
    return new IllegalArgumentException(
        "cannot feed " + place + " from " + given.type().getSimpleName() + ": " + reason);
  }

  private record NotNull(String place, Conversion conversion) implements Conversion {
    @Override
    public @Nullable Object apply(Object value) {
      return conversion.apply(value);
    }

    @Override
    public @Nullable Object applyOrNull(@Nullable Object value) {
      if (value == null) {
        throw new DataException(place + " is NOT NULL, but was fed null");
      }
      return apply(value);
    }
  }
}
