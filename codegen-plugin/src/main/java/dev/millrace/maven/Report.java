package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.maven.plugin.logging.Log;

/** The compiler's messages, each line after the letter of its severity. */
record Report(List<String> lines) {
  static Report read(CompileRequest request) throws IOException {
    Path file = request.workDirectory().resolve(CompileRequest.REPORT);
    return new Report(Files.exists(file) ? Files.readAllLines(file) : List.of());
  }

  boolean hasErrors() {
    return lines.stream().anyMatch(line -> line.startsWith("E"));
  }

  /** What is still true when nothing was generated anew. */
  Report withoutNews() {
    return new Report(lines.stream().filter(line -> !line.startsWith("I")).toList());
  }

  void log(Log log) {
    for (String line : lines) {
      String text = line.substring(Math.min(2, line.length()));
      if (line.startsWith("E")) {
        show(text, "ERROR", log.isErrorEnabled(), log::error);
      } else if (line.startsWith("W")) {
        show(text, "WARNING", log.isWarnEnabled(), log::warn);
      } else {
        show(text, "INFO", log.isInfoEnabled(), log::info);
      }
    }
  }

  private static void show(String text, String level, boolean enabled, Consumer<String> log) {
    if (!JavaCommand.ASCII_LOCALE || US_ASCII.newEncoder().canEncode(text)) {
      log.accept(text);
    } else if (enabled) {
      // Maven's log would put a question mark for each character outside ASCII.
      System.out.writeBytes(("[" + level + "] " + text + "\n").getBytes(UTF_8));
      System.out.flush();
    }
  }
}
