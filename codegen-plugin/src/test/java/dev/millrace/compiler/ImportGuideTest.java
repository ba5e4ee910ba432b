package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The scripts in the guide for people from Flink SQL give what it shows. */
class ImportGuideTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\n(.*?)^```$");

  @TempDir Path folder;

  private static List<MatchResult> blocks() throws IOException {
    String page = Files.readString(Example.ROOT.resolve("docs/from-flink-sql.md"));
    return BLOCK.matcher(page).results().toList();
  }

  static IntStream scripts() throws IOException {
    List<MatchResult> blocks = blocks();
    return IntStream.range(0, blocks.size())
        .filter(index -> blocks.get(index).group(1).equals("sql"));
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void aScriptGivesTheMessagesAndTheYamlThatFollowIt(int index) throws IOException {
    List<MatchResult> blocks = blocks();
    String script = blocks.get(index).group(2);
    String orders = blocks.get(0).group(2).split("\n\n", 2)[0] + "\n";

    Imported imported =
        Imported.ofScript(folder, script.contains("CREATE TABLE") ? script : orders + script)
            .succeeded();

    int next = index + 1;
    if (blocks.get(next).group(1).equals("console")) {
      assertThat(imported.report()).contains(blocks.get(next++).group(2));
    }
    assertThat(imported.spec()).contains(blocks.get(next).group(2));
  }

  @Test
  void aScriptAsWindowsSavesItGivesTheSameSpec() throws IOException {
    List<MatchResult> blocks = blocks();
    String script =
        "\uFEFF"
            + blocks
                .get(0)
                .group(2)
                .strip()
                .replaceFirst(";$", "")
                .replace("\n  ", "\n\t")
                .replace("\n", " \r\n");

    assertThat(Imported.ofScript(folder, script).spec()).isEqualTo(blocks.get(2).group(2));
  }
}
