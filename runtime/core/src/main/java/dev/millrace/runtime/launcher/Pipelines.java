package dev.millrace.runtime.launcher;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.UnknownName;
import dev.millrace.runtime.UsageException;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The pipelines that a command can choose from.
 *
 * @param found not asked until logging is set up, since a pipeline loads parts of Flink
 */
record Pipelines(Supplier<Stream<Pipeline>> found) {
  static Pipelines onClassPath() {
    return new Pipelines(
        () -> ServiceLoader.load(Pipeline.class).stream().map(ServiceLoader.Provider::get));
  }

  SortedMap<String, Pipeline> byName() {
    SortedMap<String, Pipeline> all = new TreeMap<>();
    for (Pipeline pipeline : found.get().toList()) {
      Pipeline other = all.put(pipeline.info().name(), pipeline);
      if (other != null) {
        throw new UsageException(
            "%s and %s are both named '%s'; rename one of them"
                .formatted(
                    other.getClass().getName(),
                    pipeline.getClass().getName(),
                    pipeline.info().name()));
      }
    }
    return all;
  }

  Pipeline named(String name) {
    SortedMap<String, Pipeline> all = byName();
    Pipeline pipeline = all.get(name);
    if (pipeline == null) {
      throw new UsageException(UnknownName.message("pipeline", name, all.keySet()));
    }
    return pipeline;
  }
}
