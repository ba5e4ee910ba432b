package dev.millrace.compiler.report;

import dev.millrace.compiler.resolve.Template;
import dev.millrace.compiler.spec.EndpointSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a source or sink is. Only options that name the data are read, and a URL loses its user and
 * its query.
 *
 * @param format may be empty
 * @param datasets none if the connector is not known to have any
 */
record Address(String connector, String format, List<Dataset> datasets) {
  private static final Pattern URL =
      Pattern.compile("(?s)(?:jdbc:)?([\\w+.-]+)://(?:[^/?;]*@)?([^/?;]*)/?([^?;]*).*");
  private static final Map<String, String> PORTS = Map.of("postgres", "5432", "mysql", "3306");

  /** Named as OpenLineage would have it. */
  record Dataset(String namespace, String name) {}

  /** Takes the values that stand in for params. */
  static Address of(EndpointSpec endpoint, Map<String, String> params) {
    Map<String, String> options = new HashMap<>();
    endpoint
        .options()
        .forEach(
            option ->
                options.put(
                    option.name().value(), Template.filled(option.value().value(), params)));
    String connector = endpoint.connector().value();
    List<Dataset> datasets =
        switch (connector) {
          case "filesystem" -> List.of(files(options.getOrDefault("path", "")));
          case "kafka", "upsert-kafka" -> topics(options);
          case "jdbc" ->
              List.of(
                  table(options.getOrDefault("url", ""), options.getOrDefault("table-name", "")));
          case "socket" -> {
            String server = options.get("hostname") + ":" + options.get("port");
            yield List.of(new Dataset("socket://" + server, server));
          }
          default -> List.of();
        };
    return new Address(
        connector, endpoint.format() == null ? "" : endpoint.format().value(), datasets);
  }

  /** For a reader. It may be empty. */
  String shown() {
    return String.join(
        ", ",
        datasets.stream()
            .map(
                dataset ->
                    connector.equals("filesystem") && !dataset.namespace().equals("file")
                        ? dataset.namespace() + "/" + dataset.name()
                        : dataset.name())
            .toList());
  }

  private static Dataset files(String path) {
    Matcher url = URL.matcher(path);
    if (path.startsWith("file:") || !url.matches()) {
      return new Dataset("file", path.replaceFirst("^file:(//)?", ""));
    }
    return new Dataset(
        url.group(1).replaceFirst("^s3[ap]$", "s3") + "://" + url.group(2), url.group(3));
  }

  private static List<Dataset> topics(Map<String, String> options) {
    String broker =
        options
            .getOrDefault("properties.bootstrap.servers", "")
            .replaceFirst("(?s),.*", "")
            .replaceFirst(".*(://|@)", "")
            .strip();
    return Stream.of(
            options.containsKey("topic")
                ? options.get("topic").split(";", -1)
                : new String[] {options.getOrDefault("topic-pattern", "")})
        .map(topic -> new Dataset("kafka://" + broker, topic.strip()))
        .toList();
  }

  private static Dataset table(String address, String table) {
    Matcher url = URL.matcher(address);
    if (!url.matches()) {
      // Other forms may hold a password anywhere after the name of the database system.
      return new Dataset(address.replaceFirst("(?s)^(jdbc:)?([^:]*).*", "$2"), table);
    }
    String system = url.group(1).replace("postgresql", "postgres");
    String port = url.group(2).contains(":") ? null : PORTS.get(system);
    String schema = system.equals("postgres") && !table.contains(".") ? "public." : "";
    return new Dataset(
        system + "://" + url.group(2) + (port == null ? "" : ":" + port),
        (url.group(3).isEmpty() ? "" : url.group(3) + ".") + schema + table);
  }
}
