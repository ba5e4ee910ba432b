package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.workload.Workload;
import dev.millrace.servers.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** Jobs read each table from a topic of a real broker, up to its last message. */
final class KafkaVenue implements Venue {
  private static final String FILE = "\\$\\{data}/(\\w+)\\.json";
  private static final String TOPIC = "\\${data}-$1";

  private final Path folder;
  private final Broker broker;
  private final Set<String> topics = new HashSet<>();

  KafkaVenue(Path folder) throws Exception {
    this.folder = folder;
    FileUtils.deleteDirectory(folder.toFile());
    this.broker = new Broker(Files.createDirectories(folder));
  }

  @Override
  public String adapt(String text) {
    return text.replaceAll(
            "filesystem\n    format: json\n    options: \\{path: \"" + FILE + "\"}",
            """
            kafka
                format: json
                options:
                  topic: %s
                  properties.bootstrap.servers: %s
                  scan.bounded.mode: latest-offset\
            """
                .formatted(TOPIC, broker.address()))
        .replaceAll(
            "'filesystem', 'format' = 'json', 'path' = '" + FILE + "'",
            """
            'kafka', 'format' = 'json', 'topic' = '%s', 'properties.bootstrap.servers' = '%s',
            'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset'\
            """
                .formatted(TOPIC, broker.address()));
  }

  /** Loads the tables that the query reads. Their topics start with the name of their folder. */
  @Override
  public String data(Workload workload, Path files) throws Exception {
    for (Path table : list(files)) {
      String name = table.getFileName().toString().replace(".json", "");
      String topic = files.getFileName() + "-" + name;
      if (workload.query().reads(name) && topics.add(topic)) {
        System.err.println("Loading the topic " + topic);
        broker.load(topic, Files.isDirectory(table) ? list(table) : List.of(table));
      }
    }
    return files.getFileName().toString();
  }

  @Override
  public void close() {
    broker.close();
    FileUtils.deleteDirectoryQuietly(folder.toFile());
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
