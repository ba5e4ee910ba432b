package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the import names and keeps specs, and reads files that a fixture cannot hold. */
class ImportTest {
  private static final String CITIES = "city,people\r\nKöln,1084831\r\n";
  private static final String SCHEMA =
      "{\"type\": \"record\", \"name\": \"A\", \"fields\": [{\"name\": \"a\", \"type\": \"%s\"}]}";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"cities.yaml", "cities.yml", "Cities.YML", "old/cities.yaml"})
  void aSpecOfThatNameIsLeftAlone(String existing) throws IOException {
    Path spec = write("pipelines/" + existing, "not even: [YAML");

    Imported imported = Imported.of(folder, write("cities.csv", CITIES));

    assertThat(imported.report()).contains("[name-clash]", existing, "-Dpipeline=NAME");
    assertThat(imported.result().written()).isEmpty();
    assertThat(spec).hasContent("not even: [YAML");
  }

  @Test
  void aNameThatAnotherSpecGivesItselfIsTaken() throws IOException {
    write("pipelines/other.yaml", "millrace: 1\nname: cities\n");
    Path file = write("cities.csv", CITIES);

    assertThat(Imported.of(folder, file).report()).contains("[name-clash]", "other.yaml");
    // The other spec has no sinks, which is not this import's business.
    assertThat(Imported.of(folder, file, "towns", Map.of()).succeeded().result().written())
        .containsExactly(folder.resolve("pipelines/towns.yaml"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"../outside", "a/b", "_included"})
  void aNameThatNoPipelineCanHaveIsRefused(String name) throws IOException {
    Imported imported = Imported.of(folder, write("cities.csv", CITIES), name, Map.of());

    assertThat(imported.report()).contains("cannot be the name of a pipeline");
    assertThat(imported.result().written()).isEmpty();
  }

  @Test
  void anAwkwardPathGivesAPlainNameAndStaysText() throws IOException {
    Path file = write("_2024: Städte ${x} #1 (copy).CSV", CITIES);

    Imported imported = Imported.of(folder, file).succeeded();

    assertThat(imported.result().written())
        .containsExactly(folder.resolve("pipelines/2024-Städte-x-1-copy.yaml"));
    assertThat(imported.spec()).contains("default: \"./_2024: Städte ${x} #1 (copy).CSV\"");
    assertThat(imported.rows(file)).containsExactly("2024_Städte_x_1_copy> +I[Köln, 1084831]");
  }

  @Test
  void aMissingFileIsAnError() {
    assertThat(Imported.of(folder, Path.of("data/none.csv")).report())
        .startsWith("data/none.csv:1:1: error: there is no such file or folder");
  }

  @Test
  void aFolderOfSchemasGivesASpecForEachThatIsSound() throws IOException {
    write("schemas/first.avsc", SCHEMA.formatted("int"));
    write("schemas/second.avsc", SCHEMA.formatted("integer"));
    write("schemas/third.avsc", SCHEMA.formatted("long"));

    Imported imported = Imported.of(folder, Path.of("schemas"));

    assertThat(imported.report()).startsWith("schemas/second.avsc:1:");
    assertThat(imported.result().written())
        .map(path -> path.getFileName().toString())
        .containsExactly("first.yaml", "third.yaml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void aByteOrderMarkGivesTheCharsetOfAPackedFile(String charset) throws IOException {
    Path file = folder.resolve("cities.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(("\uFEFF" + CITIES).getBytes(charset));
    }

    assertThat(Imported.of(folder, file).rows(file)).containsExactly("cities> +I[Köln, 1084831]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void anotherCharsetIsNotGuessed(String format) throws IOException {
    String row = format.equals("csv") ? "%s\n" : "{\"city\": \"%s\"}\n";
    String text =
        row.formatted("city") + row.formatted("Bonn").repeat(2000) + row.formatted("Köln");
    Path file =
        Files.writeString(
            folder.resolve("cities." + format), text, Charset.forName("windows-1252"));

    assertThat(Imported.of(folder, file).report())
        .contains(":2002:1: error:", "not UTF-8", "-D" + format + ".charset=VALUE");
    assertThat(
            Imported.of(folder, file, null, Map.of(format + ".charset", "windows-1252"))
                .succeeded()
                .spec())
        .contains(format + ".charset: windows-1252");
  }

  @Test
  void aPackedFileThatIsCutShortIsAnError() throws IOException {
    Path file = folder.resolve("cities.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(CITIES.getBytes(UTF_8));
    }
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 20));

    assertThat(Imported.of(folder, file).report()).contains("[unreadable-file]", "cut short");
  }

  @Test
  void theLastRowOfALargeFileCounts() throws IOException {
    Path file = folder.resolve("large.csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("id,amount,code\n");
      for (int row = 0; row < 100_000; row++) {
        out.write(row + ",1.5,7\n");
      }
      out.write("3000000000,0.125,007\n");
    }

    assertThat(Imported.of(folder, file).succeeded().spec())
        .contains("id: BIGINT", "amount: DECIMAL(18, 3)", "code: STRING");
  }

  @Test
  void aJsonObjectWithEverNewKeysIsAMap() throws IOException {
    List<String> lines =
        IntStream.range(0, 2000)
            .mapToObj(row -> "{\"scores\": {\"u%d\": %s}}".formatted(row, row == 0 ? "0.5" : "1"))
            .toList();

    assertThat(Imported.of(folder, Files.write(folder.resolve("a.json"), lines)).succeeded().spec())
        .contains("scores: MAP<STRING, DECIMAL(18, 1)>");
    List<String> flat = lines.stream().map(line -> line.substring(11, line.length() - 1)).toList();
    assertThat(Imported.of(folder, Files.write(folder.resolve("b.json"), flat)).report())
        .contains("b.json:1501:1: error: the objects have more than 1500 keys");
  }

  /** On the page, a file's content is followed by the command and then by the spec. */
  @Test
  void theExamplesOfTheManualAreWhatTheImportWrites() throws IOException {
    List<MatchResult> examples =
        Pattern.compile(
                "(?ms)^```(?:csv|json)\n((?:(?!```).)*)```\n\n```console\n\\$ mvn millrace:import -Dfrom=(\\S+)\n(.*?)```\n\n```yaml\n(.*?)```")
            .matcher(Files.readString(Example.ROOT.resolve("docs/import.md")))
            .results()
            .toList();

    assertThat(examples).hasSize(3);
    for (MatchResult example : examples) {
      assertThat(Example.ROOT.resolve(example.group(2))).hasContent(example.group(1));
      Imported imported = Imported.of(folder, write(example.group(2), example.group(1)));
      assertThat(imported.succeeded().spec()).isEqualTo(example.group(4));
      assertThat(imported.report()).isEqualTo(example.group(3).replaceFirst("Wrote .*\n$", ""));
    }
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
