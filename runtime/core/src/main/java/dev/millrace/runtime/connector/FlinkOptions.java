package dev.millrace.runtime.connector;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.files.FileOutput;
import dev.millrace.runtime.format.file.FileTableFactory;
import dev.millrace.runtime.print.PrintSinkFactory;
import dev.millrace.runtime.socket.SocketTableFactory;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ReadableConfig;

/** The options of the Flink table behind a source or sink. */
public final class FlinkOptions {
  /** The identifier of one of Millrace's connectors, as Flink's messages quote it. */
  private static final Pattern OWN_CONNECTOR =
      Pattern.compile("(?<=')millrace-(?!csv'|json')[a-z-]+(?=')");

  /** A line of Flink's list of supported options that a spec cannot have under {@code options}. */
  private static final Pattern INTERNAL_OPTION =
      Pattern.compile("\\n(connector|format|property-version|millrace\\.\\S+)$", Pattern.MULTILINE);

  private FlinkOptions() {}

  public static Map<String, String> ofSource(String name, Endpoint endpoint) {
    Map<String, String> options = of(endpoint);
    options.replace("connector", "socket", SocketTableFactory.IDENTIFIER);
    options.replace("connector", "filesystem", FileTableFactory.IDENTIFIER);
    if (KafkaDefaults.isKafka(endpoint)) {
      KafkaDefaults.addToSource(options);
    } else if (endpoint.connector().equals("jdbc")
        && options.getOrDefault("url", "").startsWith("jdbc:postgresql:")) {
      // Without both, the driver holds the whole table in memory.
      options.putIfAbsent("scan.auto-commit", "false");
      options.putIfAbsent("scan.fetch-size", "1000");
    }
    return options;
  }

  /** The same source, which commits offsets only at checkpoints, whatever its options say. */
  public static Endpoint withoutCommits(Endpoint source) {
    return KafkaDefaults.isKafka(source)
        ? source.option("properties.enable.auto.commit", "false")
        : source;
  }

  public static Map<String, String> ofSink(Sink sink, String environment, ReadableConfig settings) {
    Map<String, String> options = of(sink.endpoint());
    options.replace("connector", "print", PrintSinkFactory.IDENTIFIER);
    if (KafkaDefaults.isKafka(sink.endpoint())) {
      KafkaDefaults.addToSink(options, sink.name(), environment, settings);
    }
    return FileOutput.options(sink, options);
  }

  /** Puts an option's key, or a message of Flink's about options, back into the spec's words. */
  public static String inSpecWords(Endpoint endpoint, String text) {
    String named =
        OWN_CONNECTOR.matcher(text).replaceAll(Matcher.quoteReplacement(endpoint.connector()));
    return INTERNAL_OPTION.matcher(FormatNames.inSpecWords(named)).replaceAll("");
  }

  private static Map<String, String> of(Endpoint endpoint) {
    Map<String, String> options = FormatNames.forFlink(endpoint);
    options.put("connector", endpoint.connector());
    if ("parquet".equals(endpoint.format())) {
      // Flink would shift each timestamp by the time zone of the machine.
      options.putIfAbsent("parquet.utc-timezone", "true");
    }
    return options;
  }
}
