package dev.millrace.runtime.plan;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ScalarFunction;

/** What can be seen from outside of the spec's own functions, as far as state depends on it. */
public final class Signatures {
  private static final String CLASS_OF = "millrace.function.";

  /**
   * One function.
   *
   * @param name that of its class, which stays when the spec calls it by another
   * @param accumulator how an aggregate function's state is made up; else nothing
   */
  record Signature(String name, String methods, String accumulator) {}

  private Signatures() {}

  /** Notes the class behind a name, as a plan holds only the name. */
  public static void note(TableConfig config, String name, Class<?> function) {
    config.set(CLASS_OF + name.toLowerCase(Locale.ROOT), function.getName());
  }

  static Optional<Signature> of(TableConfig config, String name) {
    return classOf(config, name)
        .map(
            function ->
                new Signature(
                    function.getSimpleName(),
                    named(function, "eval|accumulate|getValue")
                        .map(Signatures::describe)
                        .sorted()
                        .collect(joining("; ")),
                    named(function, "createAccumulator")
                        .map(method -> fieldsOf(method.getReturnType(), new HashSet<>()))
                        .collect(joining())));
  }

  /**
   * Whether a function takes and gives only objects that cannot change, and so can neither keep nor
   * spoil a part of a row. What a table function gives cannot be told.
   */
  static boolean seesOnlyValues(TableConfig config, String name) {
    return classOf(config, name)
        .filter(
            function ->
                (ScalarFunction.class.isAssignableFrom(function)
                        || AggregateFunction.class.isAssignableFrom(function))
                    && named(function, "eval|accumulate|retract|getValue")
                        .flatMap(Signatures::valuesOf)
                        .allMatch(Signatures::isImmutable))
        .isPresent();
  }

  /** Without the accumulator, which Flink converts in the same way with reuse as without. */
  private static Stream<Class<?>> valuesOf(Method method) {
    return Stream.concat(
        Stream.of(method.getReturnType()),
        Stream.of(method.getParameterTypes()).skip(method.getName().equals("eval") ? 0 : 1));
  }

  private static boolean isImmutable(Class<?> type) {
    return ClassUtils.isPrimitiveOrWrapper(type)
        || type == String.class
        || type == BigDecimal.class
        || type.getName().startsWith("java.time.");
  }

  private static Optional<Class<?>> classOf(TableConfig config, String name) {
    return Optional.ofNullable(
            config.getConfiguration().getString(CLASS_OF + name.toLowerCase(Locale.ROOT), null))
        .map(Signatures::load);
  }

  private static Stream<Method> named(Class<?> function, String names) {
    return Stream.of(function.getMethods())
        .filter(method -> method.getName().matches(names) && !method.isBridge());
  }

  private static String describe(Method method) {
    return withoutPackages(
        Stream.of(method.getGenericParameterTypes())
            .map(java.lang.reflect.Type::getTypeName)
            .collect(
                joining(
                    ", ",
                    method.getGenericReturnType().getTypeName() + " " + method.getName() + "(",
                    ")")));
  }

  private static String fieldsOf(Class<?> type, Set<Class<?>> open) {
    if (type.isPrimitive()
        || type.isArray()
        || type.getName().matches("(java|org\\.apache\\.flink)\\..*")
        || !open.add(type)) {
      return type.getSimpleName();
    }
    return FieldUtils.getAllFieldsList(type).stream()
        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .map(field -> field.getName() + " " + typeOf(field, new HashSet<>(open)))
        .collect(joining(", ", "{", "}"));
  }

  private static String typeOf(Field field, Set<Class<?>> open) {
    DataTypeHint hint = field.getAnnotation(DataTypeHint.class);
    return (field.getGenericType() instanceof Class<?> plain
            ? fieldsOf(plain, open)
            : withoutPackages(field.getGenericType().getTypeName()))
        + (hint == null ? "" : " " + hint.value());
  }

  private static String withoutPackages(String text) {
    return text.replaceAll("[\\w.]*[.$](?=\\w)", "");
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
