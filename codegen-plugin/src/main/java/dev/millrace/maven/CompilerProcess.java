package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;

/** One run of the compiler, on the Flink and the connectors that the job will use. */
record CompilerProcess(CompileRequest request, List<Path> classPath, String heap) {
  private static final String MAIN_CLASS = "dev.millrace.compiler.CompilerMain";
  private static final int PROBLEMS_IN_SPECS = 1;

  /** The status that {@code -XX:+ExitOnOutOfMemoryError} gives. */
  private static final int OUT_OF_MEMORY = 3;

  /** Logs the compiler's messages, and fails unless it succeeded. */
  void run(Log log) throws IOException, InterruptedException, MojoFailureException {
    run(MAIN_CLASS, List.of(), "The specs have errors, shown above", log);
  }

  /**
   * Runs one of the compiler's entry points, which leaves a report as the usual one does.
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
    int status =
        new JavaCommand(options(), classPath, mainClass, words)
            .run(
                request.projectDirectory(),
                work,
                process -> process.redirectErrorStream(true).redirectOutput(output.toFile()));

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

  /** The JVM lives for seconds and spends them loading classes, so it is tuned to start quickly. */
  private List<String> options() {
    List<String> options =
        List.of(
            "-Xmx" + heap,
            "-Xss16m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=256m",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-XX:-UsePerfData");
    return JavaCommand.withCollector("Serial", options, System.getenv());
  }
}
