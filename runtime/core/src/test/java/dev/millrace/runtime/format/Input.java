package dev.millrace.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.SharedFlink;
import dev.millrace.runtime.Tally;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.table.api.Table;

/** Text in a format, and what a job must make of it. */
public final class Input {
  private final String format;
  private final String name;
  private final String columns;
  private final String text;
  private String[] options = {};
  private Charset charset = UTF_8;
  private boolean suitsFiles = true;
  private boolean suitsSockets = true;
  private List<String> rows = List.of();
  private int emptyLines;
  private String[] failure = {};

  public Input(String format, String name, String columns, String text) {
    this.format = format;
    this.name = name;
    this.columns = columns;
    this.text = text;
  }

  public Input with(String... options) {
    this.options = options;
    return this;
  }

  public Input savedAs(String charset) {
    this.charset = Charset.forName(charset);
    return this;
  }

  public Input inFilesOnly() {
    suitsSockets = false;
    return this;
  }

  public Input onSocketsOnly() {
    suitsFiles = false;
    return this;
  }

  public Input gives(String... rows) {
    this.rows = List.of(rows);
    return this;
  }

  public Input skipping(int emptyLines) {
    this.emptyLines = emptyLines;
    return this;
  }

  /** The message must have these parts, after the source and the file or address. */
  public Input stops(String... parts) {
    failure = parts;
    return this;
  }

  /** Reads the text from a file, and then from a socket. */
  public void check(Path folder) throws Exception {
    byte[] bytes = text.getBytes(charset);
    if (suitsFiles) {
      Path file = Files.write(folder.resolve("data." + format), bytes);
      check(Reading.files(file, format, options), file.toString());
    }
    if (suitsSockets) {
      try (Sender sender = Sender.of(bytes)) {
        Endpoint socket = sender.endpoint(format, options);
        boolean hasHeader = format.equals("csv") && !socket.options().containsKey("csv.header");
        check(hasHeader ? socket.option("csv.header", "true") : socket, sender.address());
      }
    }
  }

  private void check(Endpoint endpoint, String place) throws Exception {
    Table table = Reading.streaming().source("data", Reading.schema(columns), endpoint);
    if (failure.length > 0) {
      assertThat(Reading.failure(table)).startsWith("source 'data': " + place).contains(failure);
      return;
    }
    Reading reading = Reading.start(table);
    assertThat(reading.rows())
        .as(place)
        .isEqualTo(rows.stream().map(row -> "[" + row.replace("$place", place) + "]").toList());
    assertThat(SharedFlink.count(reading.job(), Tally.SKIPPED_LINES))
        .as("empty lines skipped in " + place)
        .isEqualTo(emptyLines);
  }

  @Override
  public String toString() {
    return name;
  }
}
