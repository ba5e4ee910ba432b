package dev.millrace.compiler.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FormatFactory;

/** Tells which dependency a project lacks for a connector or format. */
final class Dependencies {
  private static final String FLINK = EnvironmentInformation.getVersion();
  private static final List<String> KAFKA =
      List.of(
          "org.apache.flink:flink-connector-kafka:5.0.0-2.2",
          "org.apache.flink:flink-connector-base:" + FLINK);
  private static final String JDBC_VERSION = "4.1.0-2.2";
  private static final List<String> AVRO_REGISTRY =
      List.of("org.apache.flink:flink-avro-confluent-registry:" + FLINK);

  private static final Map<String, List<String>> CONNECTORS =
      Map.of(
          "kafka",
          KAFKA,
          "upsert-kafka",
          KAFKA,
          "jdbc",
          List.of("org.apache.flink:flink-connector-jdbc-core:" + JDBC_VERSION));

  private static final Map<String, List<String>> FORMATS =
      Map.of(
          "avro", List.of("org.apache.flink:flink-avro:" + FLINK),
          "avro-confluent", AVRO_REGISTRY,
          "debezium-avro-confluent", AVRO_REGISTRY,
          "parquet", List.of("org.apache.flink:flink-parquet:" + FLINK),
          "orc", List.of("org.apache.flink:flink-orc:" + FLINK),
          "protobuf", List.of("org.apache.flink:flink-protobuf:" + FLINK));

  private static final Pattern NO_FACTORY =
      Pattern.compile(
          "Could not find any (?:format )?factory for identifier '(.*?)'(?: that implements '.*?(\\w+)')?");
  private static final Pattern NO_DIALECT =
      Pattern.compile("Could not find any jdbc (?:dialect )?factor");

  private Dependencies() {}

  /**
   * The problem, if a failure is for want of a class.
   *
   * @param text the messages of the failure and its causes
   */
  static Optional<Problem> missing(Connectors.Site site, Throwable failure, String text) {
    Text connector = site.spec().connector();
    Matcher factory = NO_FACTORY.matcher(text);
    if (factory.find()) {
      String name = factory.group(1);
      boolean isConnector =
          name.equals(connector.value())
              && String.valueOf(factory.group(2)).startsWith("DynamicTable");
      return Optional.of(
          isConnector
              ? noFactory(connector, name, "connector", CONNECTORS, DynamicTableFactory.class)
              : noFactory(formatOf(site, name), name, "format", FORMATS, FormatFactory.class));
    }
    Matcher database =
        Pattern.compile("jdbc:(\\w+):.*")
            .matcher(site.endpoint().options().getOrDefault("url", ""));
    if (NO_DIALECT.matcher(text).find() && database.matches()) {
      String module = database.group(1).replace("postgresql", "postgres");
      return Optional.of(
          ProblemKind.MISSING_DEPENDENCY
              .at(
                  connector.location(),
                  "the connector has no dialect for '" + database.group(1) + "' on the class path")
              .hint(
                  toAdd(
                          List.of(
                              "org.apache.flink:flink-connector-jdbc-"
                                  + module
                                  + ":"
                                  + JDBC_VERSION))
                      + "\nand the database's JDBC driver"));
    }
    return FlinkErrors.cause(failure, NoClassDefFoundError.class)
        .map(
            error ->
                ProblemKind.MISSING_DEPENDENCY
                    .at(
                        connector.location(),
                        "'"
                            + site.endpoint()
                            + "' needs a class that is not on the class path: "
                            + String.valueOf(error.getMessage()).replace('/', '.'))
                    .hint("add the dependency that has it to pom.xml"));
  }

  private static Text formatOf(Connectors.Site site, String name) {
    return Stream.concat(
            Stream.ofNullable(site.spec().format()),
            site.spec().options().stream().map(Named::value))
        .filter(text -> text.value().equals(name))
        .findFirst()
        .orElse(site.spec().connector());
  }

  private static Problem noFactory(
      Text place,
      String name,
      String kind,
      Map<String, List<String>> known,
      Class<? extends Factory> type) {
    Set<String> present =
        ServiceLoader.load(Factory.class).stream()
            .filter(provider -> type.isAssignableFrom(provider.type()))
            .map(provider -> provider.get().factoryIdentifier())
            .filter(identifier -> !identifier.startsWith("millrace-"))
            .collect(Collectors.toCollection(TreeSet::new));
    present.addAll(type == FormatFactory.class ? Set.of() : Set.of("socket"));
    if (present.contains(name)) {
      return ProblemKind.BAD_VALUE.at(
          place.location(), "the " + kind + " '" + name + "' cannot be used here");
    }
    if (known.containsKey(name)) {
      return ProblemKind.MISSING_DEPENDENCY
          .at(place.location(), "the " + kind + " '" + name + "' is not on the class path")
          .hint(toAdd(requireNonNull(known.get(name))));
    }
    present.addAll(known.keySet());
    return ProblemKind.MISSING_DEPENDENCY
        .at(place.location(), "no " + kind + " '" + name + "' on the class path")
        .hint(
            Suggestions.nearest(name, present)
                .map(near -> "did you mean '" + near + "'?")
                .orElse(
                    "add its dependency to pom.xml, or choose from " + String.join(", ", present)));
  }

  private static String toAdd(List<String> artifacts) {
    return artifacts.stream()
        .map(
            artifact ->
                "<dependency>\n  <groupId>%s</groupId>\n  <artifactId>%s</artifactId>\n  <version>%s</version>\n</dependency>"
                    .formatted((Object[]) artifact.split(":")))
        .collect(joining("\n", "add to pom.xml:\n", ""));
  }
}
