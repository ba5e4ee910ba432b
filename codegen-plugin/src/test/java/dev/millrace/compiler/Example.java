package dev.millrace.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A whole spec in a {@code yaml} block of the manual.
 *
 * @param shown the {@code text} block right after it, or nothing
 */
record Example(String place, String spec, String shown) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern BLOCKS =
      Pattern.compile("(?ms)^```yaml\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?");
  private static final Pattern WHOLE = Pattern.compile("(?ms)^millrace:.*^sinks:");

  static List<Example> all() throws IOException {
    List<Example> examples = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page);
      Matcher block = BLOCKS.matcher(text);
      while (block.find()) {
        if (WHOLE.matcher(block.group(1)).find()) {
          long line = text.substring(0, block.start(1)).lines().count();
          String shown = block.group(2) == null ? "" : block.group(2);
          examples.add(new Example(page.getFileName() + ":" + line, block.group(1), shown));
        }
      }
    }
    return examples;
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  /** Whether what is shown is the build's report, and not a job's output. */
  boolean isMistake() {
    return shown.contains(": error: ");
  }

  boolean isRun() {
    return !shown.isEmpty() && !isMistake();
  }

  /** The words of the line {@code $ job run ...} that may come before the output. */
  List<String> command() {
    return shown
        .lines()
        .filter(line -> line.startsWith("$ "))
        .flatMap(line -> Stream.of(line.split(" ")))
        .toList();
  }

  List<String> output() {
    return shown.lines().filter(line -> !line.startsWith("$ ")).toList();
  }

  @Override
  public String toString() {
    return place;
  }
}
