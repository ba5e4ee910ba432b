package dev.millrace.runtime.connector;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.files.FileOutput;
import dev.millrace.runtime.print.PrintSinkFactory;
import java.util.LinkedHashMap;
import java.util.Map;

/** The options of the Flink table behind a source or sink. */
public final class FlinkOptions {
  private FlinkOptions() {}

  public static Map<String, String> ofSource(String name, Endpoint endpoint) {
    return of(endpoint);
  }

  public static Map<String, String> ofSink(Sink sink) {
    Map<String, String> options = of(sink.endpoint());
    options.replace("connector", "print", PrintSinkFactory.IDENTIFIER);
    return FileOutput.options(sink, options);
  }

  /** Puts an option's key, or a message of Flink's about options, back into the spec's words. */
  public static String inSpecWords(Endpoint endpoint, String text) {
    return text;
  }

  private static Map<String, String> of(Endpoint endpoint) {
    Map<String, String> options = new LinkedHashMap<>(endpoint.options());
    options.put("connector", endpoint.connector());
    if (endpoint.format() != null) {
      options.put("format", endpoint.format());
    }
    return options;
  }
}
