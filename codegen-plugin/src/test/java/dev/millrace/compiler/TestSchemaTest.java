package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.JsonSchema;
import com.networknt.schema.SchemaLocation;
import dev.millrace.compiler.read.TestSection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON Schema of test files agrees with their reader. */
class TestSchemaTest {
  private static final JsonSchema SCHEMA =
      SchemaTest.SCHEMAS.getSchema(
          SchemaLocation.of("classpath:dev/millrace/millrace-test-schema.json"));

  private static Tested project;

  @BeforeAll
  static void build(@TempDir Path folder) {
    String spec =
        """
        millrace: 1
        sources:
          s: {connector: datagen, columns: {a: INT, at: TIMESTAMP(3)}, watermark: {on: at}}
        sinks:
          out: {from: s, connector: print}
        """;
    project = new Tested(folder, Map.of("job.yaml", spec));
  }

  @Test
  void isADraft7Schema() {
    SchemaTest.assertDraft7(SCHEMA);
  }

  @ParameterizedTest
  @EnumSource
  void describesTheKeysOfTheReaderAndNoOthers(TestSection section) {
    SchemaTest.assertDescribes(
        SCHEMA
            .getSchemaNode()
            .at(section == TestSection.FILE ? "" : "/definitions/" + section.word()),
        section);
  }

  static List<Named<String>> files() throws IOException {
    List<Named<String>> files = new ArrayList<>();
    for (String project : List.of("sample-project", "examples/shop")) {
      try (Stream<Path> specs =
          Files.list(Example.ROOT.resolve(project).resolve("src/main/pipelines"))) {
        for (Path spec :
            specs.filter(path -> path.getFileName().toString().matches("[^_].*\\.yaml")).toList()) {
          String name = spec.getFileName().toString().replace(".yaml", ".test.yaml");
          files.add(
              Named.of(
                  name,
                  Files.readString(spec.resolveSibling("../../test/pipelines").resolve(name))));
        }
      }
    }
    Fixture.in("tests").stream()
        .filter(fixture -> fixture.get("problems").isEmpty())
        .forEach(fixture -> files.add(Named.of(fixture.toString(), fixture.get("job.test.yaml"))));
    return files;
  }

  @ParameterizedTest
  @MethodSource("files")
  void everySampleHasTestsAndTheSchemaAcceptsThem(String file) {
    assertThat(SchemaTest.violationsOf(file, SCHEMA)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{expect: {}}",
        "{expect: {out: {}}}",
        "{expect: {out: [{a: 1}]}}",
        "{expect: {out: {rows: {a: 1}}}}",
        "{expect: {out: {row: []}}}",
        "{expect: {out: {changes: [{a: 1}]}}}",
        "{expect: {fails: true}}",
        "{expect: {fails: x, out: {rows: []}}}",
        "{given: {s: []}, expect: {fails: x}}",
        "{given: [reboot], expect: {fails: x}}",
        "{given: [restart: true], expect: {fails: x}}",
        "{given: [watermark: '2024-03-10 10:00:00'], expect: {fails: x}}",
        "{given: [expect: {fails: x}]}",
        "{when: [], expect: {fails: x}}"
      })
  void refusesMistakesAsTheReaderDoes(String test) throws IOException {
    String file = "tests: {a: " + test + "}";
    project.write("job.test.yaml", file);

    assertThat(SchemaTest.violationsOf(file, SCHEMA)).isNotEmpty();
    assertThat(project.report()).contains("job.test.yaml:1:", ": error: ");
  }
}
