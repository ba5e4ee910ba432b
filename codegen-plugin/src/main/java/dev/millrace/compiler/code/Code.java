package dev.millrace.compiler.code;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.api.Expressions;
import org.jspecify.annotations.Nullable;

/** A Java expression. */
public sealed interface Code {
  /** A string, a boxed primitive, an enum constant, a class or {@link Duration#ZERO}. */
  record Constant(Object value) implements Code {}

  /** SQL, which is printed as a text block. */
  record SqlText(String text) implements Code {}

  /** A parameter or a local variable. */
  record Variable(String name) implements Code {
    public static final Variable JOB = new Variable("job");
    public static final Variable ARGUMENTS = new Variable("arguments");
  }

  /** A call on an object. */
  record Call(Code target, String method, List<Code> arguments) implements Code {}

  /** A static method or, under the name {@code new}, a constructor. */
  record StaticCall(Class<?> owner, String method, List<Code> arguments) implements Code {}

  /** The constant for a column of a relation. */
  record ColumnOf(String relation, String column) implements Code {}

  /** A column that an earlier step made. It is the class's own constant where there is one. */
  record StepColumn(String column) implements Code {}

  /** The {@code TYPE} constant of a relation. */
  record TypeOf(String relation) implements Code {}

  /** The constant that declares a param. */
  record ParamOf(String param) implements Code {}

  /** A param's typed value, from the {@code Params} record. */
  record ParamValue(String param) implements Code {}

  /** A generated method of a relation's class or, without a relation, of the pipeline's. */
  record Invoke(@Nullable String relation, Method method, List<Code> arguments) implements Code {}

  /** Strings joined with {@code +}. */
  record Concat(List<Code> parts) implements Code {}

  /** A switch over a string. Only the chosen case is evaluated. */
  record Choice(Code selector, Map<String, Code> cases, Code otherwise) implements Code {}

  /** Calls a method on this. An argument that is not code is a constant, and a list is spread. */
  default Code call(String method, Object... arguments) {
    return new Call(this, method, spread(arguments));
  }

  /** Calls a static method, with arguments as for {@link #call}. */
  static Code of(Class<?> owner, String method, Object... arguments) {
    return new StaticCall(owner, method, spread(arguments));
  }

  /** A function of Flink's {@link Expressions}. */
  static Code expressions(String method, Object... arguments) {
    return of(Expressions.class, method, arguments);
  }

  /** A duration in the largest unit that holds it whole. */
  static Code duration(Duration duration) {
    if (duration.isZero()) {
      return new Constant(Duration.ZERO);
    }
    if (duration.getNano() != 0) {
      return of(Duration.class, "ofMillis", number(duration.toMillis()));
    }
    long seconds = duration.getSeconds();
    if (seconds % 3600 == 0) {
      return seconds % 86_400 == 0
          ? of(Duration.class, "ofDays", number(seconds / 86_400))
          : of(Duration.class, "ofHours", number(seconds / 3600));
    }
    return seconds % 60 == 0
        ? of(Duration.class, "ofMinutes", number(seconds / 60))
        : of(Duration.class, "ofSeconds", number(seconds));
  }

  /** This and all the code inside it, apart from the bodies of invoked methods. */
  default Stream<Code> walk() {
    List<Code> found = new ArrayList<>(List.of(this));
    for (int next = 0; next < found.size(); next++) {
      Code code = found.get(next);
      if (code instanceof Call call) {
        found.add(call.target());
        found.addAll(call.arguments());
      } else if (code instanceof StaticCall call) {
        found.addAll(call.arguments());
      } else if (code instanceof Invoke invoke) {
        found.addAll(invoke.arguments());
      } else if (code instanceof Concat concat) {
        found.addAll(concat.parts());
      } else if (code instanceof Choice choice) {
        found.add(choice.selector());
        found.addAll(choice.cases().values());
        found.add(choice.otherwise());
      }
    }
    return found.stream();
  }

  /** The narrower of {@code int} and {@code long}, as a person would write it. */
  private static Code number(long value) {
    return value == (int) value ? new Constant((int) value) : new Constant(value);
  }

  private static List<Code> spread(Object... arguments) {
    return Arrays.stream(arguments)
        .flatMap(
            argument ->
                argument instanceof Collection<?> list ? list.stream() : Stream.of(argument))
        .map(argument -> argument instanceof Code code ? code : new Constant(argument))
        .toList();
  }
}
