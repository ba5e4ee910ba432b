package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A test as one text file, in which a line {@code -- name --} starts each section. Run with {@code
 * -Dmillrace.golden} to write what the tests find into the sections that they compare.
 */
record Fixture(Path file, Map<String, String> sections) {
  static final Path FOLDER = Path.of("src/test/fixtures");
  private static final boolean REWRITES = System.getProperty("millrace.golden") != null;
  private static final Pattern HEADING = Pattern.compile("(?m)^-- (.+) --\n");

  /** Those in a folder whose names match {@code -Dmillrace.fixtures}, which is all by default. */
  static List<Fixture> in(String folder) throws IOException {
    try (Stream<Path> files = Files.list(FOLDER.resolve(folder))) {
      return files
          .filter(
              file ->
                  file.getFileName()
                      .toString()
                      .matches("(" + System.getProperty("millrace.fixtures", ".*") + ")\\.txt"))
          .sorted()
          .map(Fixture::read)
          .toList();
    }
  }

  static Fixture read(Path file) {
    try {
      String text = Files.readString(file);
      String[] bodies = HEADING.split(text, -1);
      List<String> names =
          HEADING.matcher(text).results().map(heading -> heading.group(1)).toList();
      Map<String, String> sections = new LinkedHashMap<>(Map.of("", bodies[0]));
      IntStream.range(0, names.size())
          .forEach(index -> sections.put(names.get(index), bodies[index + 1]));
      return new Fixture(file, sections);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String get(String section) {
    return sections.getOrDefault(section, "");
  }

  /** The sections that are a project's files: specs, data, and Java under a package's folder. */
  Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>(sections);
    files.keySet().removeIf(name -> !name.matches("[^ ]+\\.(ya?ml|csv|json)|[^ ]+/[^ ]+\\.java"));
    return files;
  }

  void expect(String section, String actual) {
    expect(Pattern.quote(section), actual.isEmpty() ? Map.of() : Map.of(section, actual));
  }

  /** Compares all the sections whose names match a pattern. */
  void expect(String pattern, Map<String, String> actual) {
    if (REWRITES) {
      sections.keySet().removeIf(name -> name.matches(pattern) && !actual.containsKey(name));
      sections.putAll(actual);
      StringBuilder text = new StringBuilder();
      sections.forEach(
          (name, body) -> text.append(name.isEmpty() ? "" : "-- " + name + " --\n").append(body));
      try {
        Files.writeString(file, text);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    actual.forEach(
        (name, body) -> assertThat(body).as("%s in %s", name, file).isEqualTo(get(name)));
    assertThat(actual.keySet())
        .containsExactlyInAnyOrderElementsOf(
            sections.keySet().stream().filter(name -> name.matches(pattern)).toList());
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
