package dev.millrace.benchmarks.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What a timed process leaves in its working folder at the moment when start-up ends and execution
 * begins.
 */
public record StartMark(Instant time, List<String> jvmOptions) {
  private static final Path FILE = Path.of("started.txt");

  /** Only the first call counts, since a job that restarts has been executing all along. */
  static void write() {
    List<String> lines = new ArrayList<>(List.of(Instant.now().toString()));
    lines.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    try {
      if (!Files.exists(FILE)) {
        Files.write(FILE, lines);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static StartMark in(Path folder) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve(FILE));
    return new StartMark(Instant.parse(lines.get(0)), lines.subList(1, lines.size()));
  }
}
