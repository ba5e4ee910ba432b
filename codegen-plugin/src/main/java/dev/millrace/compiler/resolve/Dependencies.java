package dev.millrace.compiler.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.runtime.Endpoint;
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
  private static final String CONNECTOR_BASE = "org.apache.flink:flink-connector-base:" + FLINK;
  private static final String HADOOP_API = "org.apache.hadoop:hadoop-client-api:3.4.2";
  private static final String HADOOP_RUNTIME = "org.apache.hadoop:hadoop-client-runtime:3.4.2";
  private static final String POSTGRES_DRIVER = "org.postgresql:postgresql:42.7.8";
  private static final List<String> KAFKA =
      List.of("org.apache.flink:flink-connector-kafka:5.0.0-2.2", CONNECTOR_BASE);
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
          // The JDBC connector alone would bring the base of Flink 2.0.
          List.of("org.apache.flink:flink-connector-jdbc-core:" + JDBC_VERSION, CONNECTOR_BASE));

  private static final Map<String, List<String>> FORMATS =
      Map.of(
          "avro", List.of("org.apache.flink:flink-avro:" + FLINK),
          "avro-confluent", AVRO_REGISTRY,
          "debezium-avro-confluent", AVRO_REGISTRY,
          "parquet", List.of("org.apache.flink:flink-parquet:" + FLINK, HADOOP_API, HADOOP_RUNTIME),
          "orc", List.of("org.apache.flink:flink-orc:" + FLINK),
          "protobuf", List.of("org.apache.flink:flink-protobuf:" + FLINK));

  /**
   * What a factory can be made without, though a job needs it, each with classes of which one must
   * be there. Hadoop comes with its libraries shaded or plain.
   */
  private static final Map<String, List<String>> NEEDED_LATER =
      Map.of(
          CONNECTOR_BASE, List.of("org.apache.flink.connector.base.DeliveryGuarantee"),
          HADOOP_API, List.of("org.apache.hadoop.mapreduce.lib.input.FileInputFormat"),
          HADOOP_RUNTIME,
              List.of(
                  "org.apache.hadoop.shaded.com.ctc.wstx.stax.WstxInputFactory",
                  "com.ctc.wstx.stax.WstxInputFactory"),
          POSTGRES_DRIVER, List.of("org.postgresql.Driver"));

  private static final Pattern DATABASE = Pattern.compile("jdbc:(\\w+):.*");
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
              ? noFactory(site, connector, name, "connector", CONNECTORS, DynamicTableFactory.class)
              : noFactory(
                  site, formatOf(site, name), name, "format", FORMATS, FormatFactory.class));
    }
    Optional<String> database = databaseOf(site);
    if (NO_DIALECT.matcher(text).find() && database.isPresent()) {
      return Optional.of(
          ProblemKind.MISSING_DEPENDENCY
              .at(
                  connector.location(),
                  "the connector has no dialect for '" + database.get() + "' on the class path")
              .hint(toAddFor(site, List.of())));
    }
    Optional<Problem> incomplete = incomplete(site);
    if (incomplete.isPresent()) {
      return incomplete;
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

  /** The problem, if the connector or format is there without something that it needs. */
  static Optional<Problem> incomplete(Connectors.Site site) {
    Endpoint endpoint = site.endpoint();
    List<String> absent =
        Stream.of(
                CONNECTORS.getOrDefault(endpoint.connector(), List.of()),
                FORMATS.getOrDefault(String.valueOf(endpoint.format()), List.of()),
                forDatabase(site))
            .flatMap(List::stream)
            .filter(Dependencies::isAbsent)
            .toList();
    return absent.isEmpty()
        ? Optional.empty()
        : Optional.of(
            ProblemKind.MISSING_DEPENDENCY
                .at(
                    site.spec().connector().location(),
                    "'" + endpoint + "' needs a library that is not on the class path")
                .hint(toAdd(absent)));
  }

  private static boolean isAbsent(String artifact) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    List<String> classes = NEEDED_LATER.get(artifact);
    return classes != null
        && classes.stream()
            .allMatch(name -> loader.getResource(name.replace('.', '/') + ".class") == null);
  }

  private static Optional<String> databaseOf(Connectors.Site site) {
    return Optional.of(DATABASE.matcher(site.endpoint().options().getOrDefault("url", "")))
        .filter(url -> site.endpoint().connector().equals("jdbc") && url.matches())
        .map(url -> url.group(1));
  }

  /** The dialect and, where it is known, the driver. */
  private static List<String> forDatabase(Connectors.Site site) {
    String dialect = "org.apache.flink:flink-connector-jdbc-%s:" + JDBC_VERSION;
    return databaseOf(site)
        .map(
            name ->
                name.equals("postgresql")
                    ? List.of(dialect.formatted("postgres"), POSTGRES_DRIVER)
                    : List.of(dialect.formatted(name)))
        .orElse(List.of());
  }

  /** These artifacts and the database's, so that one edit of the POM is enough. */
  private static String toAddFor(Connectors.Site site, List<String> artifacts) {
    List<String> database = forDatabase(site);
    return toAdd(Stream.concat(artifacts.stream(), database.stream()).toList())
        + (database.size() == 1 ? "\nand the database's JDBC driver" : "");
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
      Connectors.Site site,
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
          .hint(toAddFor(site, requireNonNull(known.get(name))));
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
