package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;

/** One run of the compiler, on the Flink and the connectors that the job will use. */
record CompilerProcess(
    CompileRequest request, List<Path> classPath, String heap, Optional<ClassArchive> archive) {
  private static final int PROBLEMS_IN_SPECS = 1;

  /** The status that {@code -XX:+ExitOnOutOfMemoryError} gives. */
  private static final int OUT_OF_MEMORY = 3;

  /**
   * Runs one of the compiler's entry points, logs its report, and fails unless it succeeded.
   *
   * @param arguments follow the file of the request
   * @param failure what Maven says last, if the report has errors
   */
  void run(String mainClass, List<String> arguments, String failure, Log log)
      throws IOException, InterruptedException, MojoFailureException {
    if (!heap.matches("[1-9][0-9]*[mMgG]")) {
      throw new MojoFailureException(
          "The compilerHeap '%s' is not a size, such as 512m or 2g".formatted(heap));
    }
    Path work = Files.createDirectories(request.workDirectory());
    Path requestFile = work.resolve("request.properties");
    Path output = work.resolve("compiler.log");
    Files.deleteIfExists(work.resolve(CompileRequest.REPORT));
    request.write(requestFile);

    List<String> words = new ArrayList<>(List.of(requestFile.toString()));
    words.addAll(arguments);
    Path loaded = work.resolve("loaded-classes.txt");
    List<String> options = new ArrayList<>(options());
    archive.ifPresent(classes -> options.add(classes.option(loaded)));
    int status =
        new JavaCommand(options, classPath, mainClass, words)
            .run(
                request.projectDirectory(),
                work,
                process -> process.redirectErrorStream(true).redirectOutput(output.toFile()));

    if (archive.isPresent()) {
      try {
        archive.get().startFrom(loaded);
      } catch (IOException e) {
        log.debug("No class-data archive is made", e);
      }
    }

    Report report = Report.read(request);
    report.log(log);
    // A JVM that cannot start exits with 1 as well, but leaves no report.
    if (status == PROBLEMS_IN_SPECS && report.hasErrors()) {
      throw new MojoFailureException(failure);
    } else if (status == OUT_OF_MEMORY) {
      throw new MojoFailureException(
          "The spec compiler ran out of its %s of memory. Give it more with -Dmillrace.compilerHeap=SIZE"
              .formatted(heap));
    } else if (status != 0) {
      throw new MojoFailureException(
          "The spec compiler crashed with exit status %d. Its output is in %s"
              .formatted(status, output));
    }
  }

  /**
   * The JVM lives for seconds and spends them loading classes, so it is tuned to start quickly. It
   * begins with room enough to need no full collection, and never with more than its limit.
   */
  private List<String> options() {
    List<String> options =
        List.of(
            "-Xmx" + heap,
            "-XX:InitialRAMPercentage=25",
            "-XX:MetaspaceSize=256m",
            "-Xss16m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=256m",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-XX:-UsePerfData");
    return JavaCommand.withCollector("Parallel", options, System.getenv());
  }
}
