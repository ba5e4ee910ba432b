package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A random table that is written, imported and run has its types and its values again. */
class ImportPropertyTest {
  static LongStream seeds() {
    long first = Long.getLong("millrace.seed", 1);
    return LongStream.range(first, first + Integer.getInteger("millrace.trials", 30));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theSpecPrintsTheTable(long seed, @TempDir Path folder) throws IOException {
    RandomTable table = new RandomTable(seed);
    String text = table.text();
    Path file = Files.writeString(folder.resolve(table.fileName()), text);

    Imported imported = Imported.of(folder, file).succeeded();

    String shown = "seed " + seed + "\n" + text + "\n" + imported.report() + imported.spec();
    assertThat(new YAMLMapper().readTree(imported.spec()).at("/sources/t/columns"))
        .as("%s", shown)
        .map(JsonNode::asText)
        .containsExactlyElementsOf(table.types());
    assertThat(String.join("\n", imported.rows(file)))
        .as("%s", shown)
        .isEqualTo(String.join("\n", table.printed()));
  }
}
