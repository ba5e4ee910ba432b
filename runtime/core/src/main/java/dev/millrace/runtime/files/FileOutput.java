package dev.millrace.runtime.files;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.IfExists;
import dev.millrace.runtime.Sink;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.connector.file.table.FileSystemConnectorOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.OutputFormatOperatorFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** What the rest of the runtime asks of a job's file sinks. */
public final class FileOutput {
  /** The name that files are recorded under. Unlike the job's name, no setting changes it. */
  public static final ConfigOption<String> PIPELINE =
      ConfigOptions.key("millrace.pipeline").stringType().defaultValue("");

  private static final String CONNECTOR = "filesystem";

  private FileOutput() {}

  /** Points a file sink's table at Millrace's connector. Other sinks keep their options. */
  public static Map<String, String> options(Sink sink, Map<String, String> flinkOptions) {
    if (!sink.endpoint().connector().equals(CONNECTOR)) {
      return flinkOptions;
    }
    Map<String, String> options = new LinkedHashMap<>(flinkOptions);
    options.put(FactoryUtil.CONNECTOR.key(), FileSinkFactory.IDENTIFIER);
    options.put(FileSinkFactory.SINK.key(), sink.name());
    options.put(FileSinkFactory.IF_EXISTS.key(), sink.ifExists().name());
    return options;
  }

  /**
   * Applies each sink's {@code if-exists}, after mending what a killed run left.
   *
   * @throws DataException if the job must not start
   */
  public static void checkFreshStart(
      String pipeline, Map<String, Endpoint> sources, List<Sink> sinks) {
    checkPaths(pipeline, sources, sinks);
    for (Destination destination : destinations(pipeline, sinks)) {
      try {
        Output.of(destination).prepare(RunId.startingAt(Instant.now()));
      } catch (IOException | IllegalArgumentException e) {
        throw destination.failure(e);
      }
    }
  }

  /**
   * Checks that no sink would replace a source's files or another sink's. This much needs no sight
   * of the files, so it serves a job for a cluster, where each sink does the rest by itself.
   *
   * @throws DataException if the job must not start
   */
  public static void checkPaths(String pipeline, Map<String, Endpoint> sources, List<Sink> sinks) {
    List<Destination> destinations = destinations(pipeline, sinks);
    for (Destination destination : destinations) {
      try {
        requireApart(destination, sources, destinations);
      } catch (IOException | IllegalArgumentException e) {
        throw destination.failure(e);
      }
    }
  }

  /**
   * Makes a batch job that fails or is cancelled remove the files that it staged. This is for an
   * embedded Flink only: a Flink 2.2.1 cluster reads a job's hooks before it has the job's classes.
   */
  public static void tidyAfterFailure(StreamGraph graph) {
    for (StreamNode node : graph.getStreamNodes()) {
      if (node.getOperatorFactory() instanceof OutputFormatOperatorFactory<?, ?> factory
          && factory.getOutputFormat() instanceof BatchOutput output) {
        graph.registerJobStatusHook(output);
      }
    }
  }

  private static List<Destination> destinations(String pipeline, List<Sink> sinks) {
    List<Destination> all = new ArrayList<>();
    for (Sink sink : sinks) {
      pathOf(sink.endpoint())
          .ifPresent(
              path ->
                  all.add(
                      new Destination(
                          pipeline, sink.name(), path, sink.partitionBy(), sink.ifExists())));
    }
    return all;
  }

  private static void requireApart(
      Destination destination, Map<String, Endpoint> sources, List<Destination> sinks)
      throws IOException {
    for (Map.Entry<String, Endpoint> source : sources.entrySet()) {
      Optional<String> read = pathOf(source.getValue());
      if (destination.ifExists() == IfExists.REPLACE
          && read.isPresent()
          && overlap(destination.path(), read.get())) {
        throw destination.refusal(
            "source '%s' reads %s, and if-exists: replace would delete its input. Write to another folder"
                .formatted(source.getKey(), read.get()));
      }
    }
    for (Destination other : sinks) {
      if (!other.equals(destination)
          && destination.ifExists() != IfExists.APPEND
          && overlap(destination.path(), other.path())) {
        throw destination.refusal(
            "sink '%s' writes to %s. Give each a folder of its own, or set if-exists: append on both"
                .formatted(other.sink(), other.path()));
      }
    }
  }

  private static Optional<String> pathOf(Endpoint endpoint) {
    return Optional.ofNullable(endpoint.options().get(FileSystemConnectorOptions.PATH.key()))
        .filter(unused -> endpoint.connector().equals(CONNECTOR));
  }

  private static boolean overlap(String one, String other) throws IOException {
    String first = canonical(one);
    String second = canonical(other);
    return first.startsWith(second) || second.startsWith(first);
  }

  /** One spelling for each folder, which ends with a slash. Local links are followed. */
  private static String canonical(String path) throws IOException {
    URI uri = new Path(path).toUri();
    String scheme =
        Objects.requireNonNullElse(uri.getScheme(), FileSystem.getDefaultFsUri().getScheme());
    String name =
        scheme.equals("file")
            ? new File(uri.getPath()).getCanonicalFile().toURI().toString()
            : uri.normalize().toString();
    return name.endsWith("/") ? name : name + "/";
  }
}
