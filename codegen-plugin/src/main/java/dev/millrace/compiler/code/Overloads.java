package dev.millrace.compiler.code;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/** Calls the method or constructor that the Java compiler would choose for some arguments. */
final class Overloads {
  private static final Map<List<Object>, List<Executable>> BY_NAME = new ConcurrentHashMap<>();

  private Overloads() {}

  /** The result, which is {@link Void#TYPE} if there is none. */
  static Object invoke(Class<?> owner, @Nullable Object target, String name, Object[] arguments) {
    Executable chosen =
        BY_NAME.computeIfAbsent(List.of(owner, name), unused -> candidates(owner, name)).stream()
            .filter(candidate -> takes(candidate, arguments))
            .reduce((best, next) -> isMoreSpecific(next, best, arguments.length) ? next : best)
            .orElseThrow(
                () -> new IllegalArgumentException("no method " + name + " takes these arguments"));
    try {
      Object[] packed = pack(chosen, arguments);
      Object result =
          chosen instanceof Constructor<?> constructor
              ? constructor.newInstance(packed)
              : ((java.lang.reflect.Method) chosen).invoke(target, packed);
      return Objects.requireNonNullElse(result, Void.TYPE);
    } catch (InvocationTargetException e) {
      // Calcite reports some bad input as an AssertionError.
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A method of a class that is not public is called through the interface that declares it. */
  private static List<Executable> candidates(Class<?> owner, String name) {
    return name.equals("new")
        ? List.of(owner.getConstructors())
        : Stream.of(owner.getMethods())
            .filter(method -> method.getName().equals(name))
            .<Executable>map(MethodUtils::getAccessibleMethod)
            .filter(Objects::nonNull)
            .toList();
  }

  private static boolean takes(Executable candidate, Object[] arguments) {
    int count = candidate.getParameterCount();
    return (candidate.isVarArgs() ? arguments.length >= count - 1 : arguments.length == count)
        && IntStream.range(0, arguments.length)
            .allMatch(
                index ->
                    ClassUtils.isAssignable(arguments[index].getClass(), typeAt(candidate, index)));
  }

  private static boolean isMoreSpecific(Executable one, Executable other, int count) {
    return one.isVarArgs() != other.isVarArgs()
        ? other.isVarArgs()
        : IntStream.range(0, count)
            .allMatch(index -> ClassUtils.isAssignable(typeAt(one, index), typeAt(other, index)));
  }

  private static Class<?> typeAt(Executable executable, int index) {
    Class<?>[] types = executable.getParameterTypes();
    return executable.isVarArgs() && index >= types.length - 1
        ? types[types.length - 1].getComponentType()
        : types[index];
  }

  private static Object[] pack(Executable executable, Object[] arguments) {
    if (!executable.isVarArgs()) {
      return arguments;
    }
    int fixed = executable.getParameterCount() - 1;
    Object[] rest =
        (Object[]) Array.newInstance(typeAt(executable, fixed), arguments.length - fixed);
    System.arraycopy(arguments, fixed, rest, 0, rest.length);
    Object[] packed = Arrays.copyOf(arguments, fixed + 1);
    packed[fixed] = rest;
    return packed;
  }
}
