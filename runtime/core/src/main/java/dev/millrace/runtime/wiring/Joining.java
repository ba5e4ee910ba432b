package dev.millrace.runtime.wiring;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.Job;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.wiring.Wiring.Part;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Declares one source or view of a pipeline, with all its columns, and only what leads to it. */
public final class Joining {
  private final Job job;
  private final Wiring wiring;
  private final ClassLoader loader;
  private final Map<String, Integer> readers = new HashMap<>();
  private final Set<String> apart = new HashSet<>();
  private final Map<String, Relation<?>> declared = new HashMap<>();

  private Joining(Job job, Wiring wiring, ClassLoader loader) {
    this.job = job;
    this.wiring = wiring;
    this.loader = loader;
  }

  /** The loader is that of the generated classes. */
  public static Relation<?> declare(Part wanted, Job job, Wiring wiring, ClassLoader loader) {
    Joining joining = new Joining(job, wiring, loader);
    joining.countReaders(wanted);
    for (Part part : wiring.parts()) {
      if (joining.readers.containsKey(part.name())) {
        joining.declare(part);
      }
    }
    return requireNonNull(joining.declared.get(wanted.name()));
  }

  /** Calls a generated static method, with the pipeline's {@code Params} last if it takes them. */
  public static Object call(Job job, Class<?> owner, String name, List<?> arguments) {
    Method method =
        Stream.of(owner.getDeclaredMethods())
            .filter(each -> each.getName().equals(name) && Modifier.isStatic(each.getModifiers()))
            .findFirst()
            .orElseThrow();
    List<Object> all = new ArrayList<>(arguments);
    if (method.getParameterCount() > all.size()) {
      all.add(call(job, method.getParameterTypes()[all.size()], "of", List.of(job.arguments())));
    }
    try {
      method.setAccessible(true);
      return method.invoke(null, all.toArray());
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  private void countReaders(Part wanted) {
    readers.put(wanted.name(), 1);
    Set<String> versioned = new HashSet<>();
    for (int index = wiring.parts().size() - 1; index >= 0; index--) {
      Part part = wiring.parts().get(index);
      if (part.is(Wiring.Trait.REJECTS) && readers.containsKey("rejects")) {
        readers.putIfAbsent(part.name(), 0);
      }
      int times =
          (readers.containsKey(part.name()) ? 1 : 0) + (versioned.contains(part.name()) ? 1 : 0);
      for (Wiring.Use use : times == 0 ? List.<Wiring.Use>of() : part.uses()) {
        if (use.apart()) {
          apart.add(use.relation());
        }
        switch (use.access()) {
          case ROWS -> readers.merge(use.relation(), times, Integer::sum);
          case VERSIONS -> versioned.add(use.relation());
          case LOOKUP -> {}
        }
      }
    }
  }

  private void declare(Part part) {
    Relation<?> relation = job.add(make(part, part.method(), this::input));
    if (apart.contains(part.name())) {
      relation = job.apart(relation);
    }
    boolean isShared = readers.getOrDefault(part.name(), 0) > 1 || apart.contains(part.name());
    declared.put(part.name(), isShared ? job.share(relation) : relation);
  }

  private Relation<?> input(Wiring.Use use) {
    Part part = wiring.part(use.relation()).orElseThrow();
    return switch (use.access()) {
      case ROWS -> requireNonNull(declared.get(part.name()));
      case VERSIONS -> make(part, "versions", this::input);
      case LOOKUP ->
          make(
              part,
              part.method(),
              inner ->
                  input(new Wiring.Use(inner.relation(), Wiring.Access.LOOKUP, false, List.of())));
    };
  }

  private Relation<?> make(Part part, String method, Function<Wiring.Use, Relation<?>> inputs) {
    List<?> arguments =
        part.uses().isEmpty() ? List.of(job) : part.uses().stream().distinct().map(inputs).toList();
    try {
      return (Relation<?>)
          call(job, Class.forName(part.className(), true, loader), method, arguments);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
