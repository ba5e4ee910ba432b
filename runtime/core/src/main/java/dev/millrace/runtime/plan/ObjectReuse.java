package dev.millrace.runtime.plan;

import dev.millrace.runtime.ChangeLog;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Functions;
import dev.millrace.runtime.KeepsNoRows;
import dev.millrace.runtime.checked.CheckedFunctions;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil;

/**
 * Spares a job the copy of each row between two steps of a task, if no step is left that could keep
 * or change a row that is not its own.
 *
 * <p>Flink's steps with state do both, but each reads from a shuffle, which makes new rows. Its
 * first phases and lookups copy what they keep.
 */
final class ObjectReuse {
  /** These encode a row at once, or copy it when they are told of reuse. */
  private static final Set<String> CONNECTORS =
      Set.of(
          "blackhole", "print", "kafka", "upsert-kafka", "jdbc", "filesystem", "socket", "datagen");

  /** The writer of another format may gather rows. */
  private static final Set<String> FILE_FORMATS =
      Set.of("csv", "json", "flink-csv", "flink-json", "raw", "avro", "parquet");

  private ObjectReuse() {}

  /** A setting of the user's stands. */
  static void allowIfSafe(
      PlanGraph graph,
      Collection<Endpoint> sources,
      Collection<Endpoint> sinks,
      TableConfig config) {
    if (config.getOptional(PipelineOptions.OBJECT_REUSE).isEmpty()
        && Stream.concat(sources.stream(), sinks.stream()).allMatch(ObjectReuse::keepsNoRow)
        && sinks.stream().allMatch(ObjectReuse::writesNoRowLater)
        && graph.nodes().stream()
            .allMatch(step -> keepsOnlyItsOwn(step) && callsHarmlessFunctions(step, config))) {
      config.set(PipelineOptions.OBJECT_REUSE, true);
    }
  }

  private static boolean keepsNoRow(Endpoint table) {
    return CONNECTORS.contains(table.connector()) || isMarked(table.connector());
  }

  private static boolean writesNoRowLater(Endpoint sink) {
    return !sink.connector().equals("filesystem")
        || FILE_FORMATS.contains(String.valueOf(sink.format()));
  }

  private static boolean isMarked(String connector) {
    try {
      return FactoryUtil.discoverFactory(
              Thread.currentThread().getContextClassLoader(), DynamicTableFactory.class, connector)
          .getClass()
          .isAnnotationPresent(KeepsNoRows.class);
    } catch (ValidationException hasNoneOrSeveral) {
      return false;
    }
  }

  /** A sink's table of written rows has a shuffle before it that the plan does not show. */
  private static boolean keepsOnlyItsOwn(PlanGraph.Node step) {
    return step.is("sink")
        || StatelessSteps.include(step)
        || step.inputs.stream().allMatch(ObjectReuse::comesFromShuffle);
  }

  private static boolean comesFromShuffle(PlanGraph.Node step) {
    return step.is("exchange")
        || (step.is("drop-update-before", "mini-batch-assigner")
            && comesFromShuffle(step.inputs.get(0)));
  }

  private static boolean callsHarmlessFunctions(PlanGraph.Node step, TableConfig config) {
    return callsIn(step.json).allMatch(call -> isHarmless(call, config));
  }

  private static Stream<JsonNode> callsIn(JsonNode part) {
    Stream<JsonNode> inner =
        StreamSupport.stream(part.spliterator(), false).flatMap(ObjectReuse::callsIn);
    return part.has("operands") || part.has("argList")
        ? Stream.concat(Stream.of(part), inner)
        : inner;
  }

  private static boolean isHarmless(JsonNode call, TableConfig config) {
    String name = call.path("systemName").asText();
    return call.has("internalName")
        || call.has("sqlKind")
        || call.path("class").asText().equals(ChangeLog.class.getName())
        || CheckedFunctions.isBuiltIn(name)
        || isParam(name, config)
        || Signatures.seesOnlyValues(config, name);
  }

  private static boolean isParam(String name, TableConfig config) {
    return name.startsWith(Functions.nameOfParam("")) && Signatures.of(config, name).isEmpty();
  }
}
