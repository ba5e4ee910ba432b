package dev.millrace.benchmarks.race;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program to time from outside, in an environment without the caller's JVM options. */
public record Command(List<String> words, Map<String, String> variables) {
  public static final String JAVA = System.getProperty("java.home") + "/bin/java";

  private static final Duration PATIENCE = Duration.ofMinutes(20);
  private static final int MEMORY_POLL_MILLIS = 50;
  private static final int LINES_OF_A_FAILURE = 40;

  public Command(List<String> words) {
    this(words, Map.of());
  }

  /** Runs it in a folder, and throws unless it ends well. */
  public Timing time(Path folder) throws IOException, InterruptedException {
    Path errors = folder.resolve("stderr.txt");
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(folder.toFile()).redirectError(errors.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(MAVEN|MILLRACE)_.*|.*JAVA_.*OPT.*"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(variables);

    Instant began = Instant.now();
    Process process = builder.start();
    Thread ender = new Thread(() -> end(process));
    Runtime.getRuntime().addShutdownHook(ender);
    try {
      CompletableFuture<List<Timing.Line>> output =
          CompletableFuture.supplyAsync(() -> read(process), work -> new Thread(work).start());
      long peak = 0;
      do {
        peak = Math.max(peak, peakKibibytes(process));
        if (Instant.now().isAfter(began.plus(PATIENCE))) {
          throw new IOException("It had not ended after " + PATIENCE.toMinutes() + " minutes");
        }
      } while (!process.waitFor(MEMORY_POLL_MILLIS, TimeUnit.MILLISECONDS));
      Timing timing = new Timing(began, Instant.now(), peak / 1024.0, output.join());
      if (process.exitValue() != 0) {
        throw new IOException(failure(process.exitValue(), timing, errors));
      }
      return timing;
    } finally {
      end(process);
      Runtime.getRuntime().removeShutdownHook(ender);
    }
  }

  private String failure(int status, Timing timing, Path errors) throws IOException {
    List<String> lines =
        Stream.concat(timing.text().stream(), Files.readAllLines(errors).stream())
            .filter(line -> !line.startsWith("\tat "))
            .toList();
    return "%s ended with status %d, after:%n%s"
        .formatted(
            words.get(0),
            status,
            String.join(
                "\n", lines.subList(Math.max(0, lines.size() - LINES_OF_A_FAILURE), lines.size())));
  }

  private static void end(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static List<Timing.Line> read(Process process) {
    try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
      return output.lines().map(line -> new Timing.Line(Instant.now(), line)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Linux keeps the most that has been resident, but only for as long as the process lives. */
  private static long peakKibibytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException gone) {
      return 0;
    }
  }
}
