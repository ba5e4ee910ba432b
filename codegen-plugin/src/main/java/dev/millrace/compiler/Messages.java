package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compiler.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** What a process of the compiler leaves for a mojo to show, as {@link CompileRequest#REPORT}. */
public final class Messages {
  private final List<String> lines = new ArrayList<>();

  public Messages problems(List<Problem> problems) {
    for (Problem problem : problems) {
      add(
          switch (problem.kind().severity()) {
            case ERROR -> "E ";
            case WARNING -> "W ";
            case NOTE -> "I ";
          },
          problem.render());
    }
    return this;
  }

  /** Says what was done. */
  public void news(String text) {
    add("I ", text);
  }

  /** Says why the goal fails. */
  public void failure(String text) {
    add("E ", text);
  }

  public void write(CompileRequest request) throws IOException {
    // A long line may be cut within a pair of surrogates, which a strict encoder would refuse.
    Files.write(
        request.workDirectory().resolve(CompileRequest.REPORT),
        String.join("\n", lines).getBytes(UTF_8));
  }

  private void add(String severity, String text) {
    text.lines().forEach(line -> lines.add(severity + line));
  }
}
