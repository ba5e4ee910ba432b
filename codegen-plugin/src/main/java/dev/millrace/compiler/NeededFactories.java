package dev.millrace.compiler;

import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.resolve.Environments;
import dev.millrace.compiler.resolve.Parameters;
import dev.millrace.compiler.spec.EndpointSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.connector.file.table.factories.BulkReaderFormatFactory;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.SerializationFormatFactory;

/** Finds the factories behind the connectors, formats and databases of a spec. */
final class NeededFactories {
  private static final Set<String> FORMAT_OPTIONS = Set.of("key.format", "value.format");
  private static final List<Class<? extends Factory>> KINDS =
      List.of(
          DynamicTableSourceFactory.class,
          DynamicTableSinkFactory.class,
          DeserializationFormatFactory.class,
          SerializationFormatFactory.class,
          BulkReaderFormatFactory.class,
          BulkWriterFormatFactory.class);

  private NeededFactories() {}

  static Stream<NeededFactory> of(Spec spec) {
    Environments environments = new Environments(spec, new Problems());
    Parameters parameters = new Parameters(spec, new Problems());
    String pipeline = spec.name().value();
    List<Map.Entry<String, EndpointSpec>> sites =
        Stream.concat(
                spec.definitions().relations().stream()
                    .filter(SourceSpec.class::isInstance)
                    .map(source -> environments.of((SourceSpec) source)),
                spec.sinks().stream().map(environments::of))
            .flatMap(byEnvironment -> byEnvironment.entrySet().stream())
            .toList();
    Stream<NeededFactory> factories =
        sites.stream()
            .flatMap(site -> namesIn(site.getValue()))
            .distinct()
            .flatMap(
                name ->
                    KINDS.stream()
                        .flatMap(kind -> classOf(kind, name))
                        .map(className -> new NeededFactory(className, name, pipeline)));
    Stream<NeededFactory> drivers =
        sites.stream()
            .filter(site -> site.getValue().connector().value().equals("jdbc"))
            .map(site -> optionsOf(site.getValue(), site.getKey(), parameters))
            .flatMap(options -> NeededDrivers.of(options, pipeline));
    return Stream.concat(factories, drivers).distinct();
  }

  private static Map<String, String> optionsOf(
      EndpointSpec endpoint, String environment, Parameters parameters) {
    return endpoint.options().stream()
        .collect(
            Collectors.toMap(
                option -> option.name().value(),
                option -> parameters.standInText(option.value(), environment)));
  }

  private static Stream<String> namesIn(EndpointSpec endpoint) {
    return Stream.of(
            Stream.of(endpoint.connector()),
            Stream.ofNullable(endpoint.format()),
            endpoint.options().stream()
                .filter(option -> FORMAT_OPTIONS.contains(option.name().value()))
                .map(option -> option.value()))
        .flatMap(names -> names.map(Text::value));
  }

  private static Stream<String> classOf(Class<? extends Factory> kind, String name) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      return Stream.of(FactoryUtil.discoverFactory(loader, kind, name).getClass().getName());
    } catch (ValidationException noneOfThisKind) {
      return Stream.empty();
    }
  }
}
