package dev.millrace.compiler.report;

import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.Messages;
import java.io.IOException;
import java.nio.file.Path;

/** The report as a process. It exits with 1 if it wrote none. */
public final class ReportMain {
  private ReportMain() {}

  /**
   * Takes the file of a {@link CompileRequest}, the report's folder, the project's name, and an
   * environment or the empty string.
   */
  public static void main(String[] arguments) throws IOException {
    CompileRequest request = CompileRequest.read(Path.of(arguments[0]));
    Messages messages = new Messages();
    boolean isWritten =
        new Site(request, Path.of(arguments[1]), arguments[2], arguments[3]).write(messages);
    messages.write(request);
    System.exit(isWritten ? 0 : 1);
  }
}
