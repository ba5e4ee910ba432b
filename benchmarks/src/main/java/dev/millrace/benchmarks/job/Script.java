package dev.millrace.benchmarks.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A workload's SQL, in which each statement ends a line and each comment is a line. */
record Script(Map<String, String> settings, List<String> statements) {
  private static final Pattern SET = Pattern.compile("SET '(.*)' = '(.*)'");

  static Script read(Path file) throws IOException {
    Map<String, String> settings = new HashMap<>();
    List<String> statements = new ArrayList<>();
    String text = Files.readString(file).replaceAll("(?m)^ *--.*", "").strip();
    for (String statement : text.split(";(\\s*\\R\\s*|$)", 0)) {
      Matcher set = SET.matcher(statement);
      if (set.matches()) {
        settings.put(set.group(1), set.group(2));
      } else {
        statements.add(statement);
      }
    }
    return new Script(settings, statements);
  }

  static boolean isQuery(String statement) {
    return statement.startsWith("SELECT") || statement.startsWith("WITH");
  }
}
