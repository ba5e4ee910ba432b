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
    return options;
  }

  public static Map<String, String> ofSink(Sink sink) {
    Map<String, String> options = of(sink.endpoint());
    options.replace("connector", "print", PrintSinkFactory.IDENTIFIER);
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
    return options;
  }
}
