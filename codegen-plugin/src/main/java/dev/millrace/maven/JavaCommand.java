package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A JVM to start from the JDK that Maven runs on, with the options that Flink needs. */
record JavaCommand(
    List<String> options, List<Path> classPath, String mainClass, List<String> arguments) {

  private static final Charset NATIVE = Charset.forName(System.getProperty("native.encoding"));

  /** Whether the locale is C or POSIX, where a JVM garbles arguments and names outside ASCII. */
  static final boolean ASCII_LOCALE = NATIVE.equals(US_ASCII);

  private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

  /** Adds a garbage collector unless the user chose one, since a JVM refuses to be given two. */
  static List<String> withCollector(
      String collector, List<String> options, Map<String, String> environment) {
    String chosen =
        String.join(
            " ",
            String.join(" ", options),
            environment.getOrDefault("JDK_JAVA_OPTIONS", ""),
            environment.getOrDefault("JAVA_TOOL_OPTIONS", ""));
    List<String> all = new ArrayList<>(options);
    if (!COLLECTOR.matcher(chosen).find()) {
      all.add("-XX:+Use" + collector + "GC");
    }
    return all;
  }

  /**
   * Runs the JVM to its end, and returns its exit status. It does not outlive Maven.
   *
   * @param scratch gets a file of the arguments, which are too long for a Windows command line
   * @param streams says where the process's standard streams go
   */
  int run(Path directory, Path scratch, UnaryOperator<ProcessBuilder> streams)
      throws IOException, InterruptedException {
    Path argumentFile = Files.createTempFile(Files.createDirectories(scratch), "java", ".args");
    try {
      return await(streams.apply(builder(directory, argumentFile)).start());
    } finally {
      Files.deleteIfExists(argumentFile);
    }
  }

  /** Starts the JVM and leaves it to itself. It has to delete the file of its arguments. */
  void start(Path directory, Path argumentFile) throws IOException {
    silent(builder(directory, argumentFile)).start().getOutputStream().close();
  }

  static ProcessBuilder silent(ProcessBuilder process) {
    return process.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD);
  }

  private ProcessBuilder builder(Path directory, Path argumentFile) throws IOException {
    Files.write(argumentFile, argumentLines(), ASCII_LOCALE ? UTF_8 : NATIVE);
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + argumentFile)
            .directory(directory.toFile());
    if (ASCII_LOCALE) {
      builder.environment().put("LC_ALL", "C.UTF-8");
    }
    return builder;
  }

  private List<String> argumentLines() throws IOException {
    List<String> words = new ArrayList<>(options);
    words.add("-cp");
    words.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    words.add(mainClass);
    words.addAll(arguments);
    List<String> lines = new ArrayList<>(JobFolder.template("jvm.options").lines().toList());
    words.forEach(word -> lines.add(quoted(word)));
    return lines;
  }

  private static String quoted(String word) {
    return '"'
        + word.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }

  private static int await(Process process) throws InterruptedException {
    // A job that is asked to stop first saves its state, so Maven waits for it.
    Thread stop =
        new Thread(
            () -> {
              process.destroy();
              process.onExit().join();
            });
    Runtime.getRuntime().addShutdownHook(stop);
    try {
      return process.waitFor();
    } finally {
      process.destroy();
      try {
        Runtime.getRuntime().removeShutdownHook(stop);
      } catch (IllegalStateException ignored) {
        // Maven is shutting down, and the hook is already at work.
      }
    }
  }
}
