package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fixture under {@code data-import} has files and folders, each beside what its import gives:
 * the messages, the lines that set its spec apart, and the rows that the spec prints.
 */
class DataImportTest {
  /** The lines that all such specs have. */
  private static final String USUAL =
      "|millrace: 1|params:|  input: .*|sources:|sinks:|  [^ ]+:|    connector: filesystem"
          + "|    format: .*|    options:|      path: \\$\\{input}|  [^ ]+: \\{from: .*";

  static List<Arguments> cases() throws IOException {
    return Fixture.in("data-import").stream()
        .flatMap(
            fixture ->
                fixture.sections().keySet().stream()
                    .filter(DataImportTest::isFile)
                    .map(file -> file.split("/", -1)[0])
                    .distinct()
                    .map(name -> Arguments.of(fixture, name)))
        .toList();
  }

  private static boolean isFile(String section) {
    return section.matches("[^ ]+");
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("cases")
  void gives(Fixture fixture, String name, @TempDir Path folder) throws IOException {
    for (String section : fixture.sections().keySet()) {
      if (isFile(section)) {
        Files.createDirectories(folder.resolve(section).getParent());
        Files.writeString(folder.resolve(section), fixture.get(section));
      }
    }
    Map<String, String> options =
        fixture
            .get(name + " with")
            .lines()
            .map(line -> line.split("=", 2))
            .collect(toMap(option -> option[0], option -> option[1]));

    Imported imported = Imported.of(folder, Path.of(name), null, options);

    String found = imported.report();
    if (!imported.result().written().isEmpty()) {
      found +=
          imported
              .spec()
              .lines()
              .filter(line -> !line.matches(USUAL))
              .collect(joining("\n", "", "\n"));
    }
    if (!imported.result().hasErrors() && !name.endsWith(".avsc")) {
      found +=
          imported.rows(folder.resolve(name)).stream()
              .sorted()
              .map(row -> row.replace(folder + "/", "") + "\n")
              .collect(joining());
    }
    fixture.expect(name + " gives", found);
  }
}
