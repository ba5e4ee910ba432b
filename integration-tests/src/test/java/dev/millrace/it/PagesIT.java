package dev.millrace.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The code on the pages is that of the sample, as this build has generated it. */
class PagesIT {
  @Test
  void theReadmeShowsAWholeClassAsItIsGenerated() throws IOException {
    Page readme = new Page("README.md");
    Page.Block shown = readme.blocks("java").get(0);
    assertThat(shown.origin()).contains("/generated-sources/");
    String generated = originOf(shown).replaceFirst("(?s).*\nimport [^\n]*\n\n", "");
    if (System.getProperty("millrace.golden") != null) {
      readme.replace(shown, generated);
    }

    assertThat(readme.blocks("java"))
        .as("the README's Java, which -Dmillrace.golden rewrites")
        .extracting(Page.Block::text)
        .containsExactly(generated);
  }

  @ParameterizedTest
  @CsvSource({
    "README.md, yaml",
    "docs/java.md, java",
    "docs/testing.md, yaml",
    "docs/testing.md, java",
    "docs/testing.md, text"
  })
  void everyBlockIsAnExcerptOfTheFileThatItNames(String page, String language) throws IOException {
    assertThat(new Page(page).blocks(language))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(flat(originOf(block))).contains(flat(block.text())));
  }

  @Test
  void theGuideShowsTheWholeSpecOfTheShop() throws IOException {
    assertThat(new Page("docs/connectors.md").blocks("yaml"))
        .filteredOn(block -> block.origin() != null)
        .singleElement()
        .satisfies(block -> assertThat(block.text()).isEqualTo(originOf(block)));
  }

  private static String originOf(Page.Block block) throws IOException {
    assertThat(block.origin()).as("the file named above%n%s", block.text()).isNotNull();
    return Files.readString(Repository.CHECKOUT.resolve(block.origin()));
  }

  /** An excerpt loses the indentation of what surrounds it. */
  private static String flat(String text) {
    return text.lines().map(String::strip).collect(joining("\n", "\n", "\n"));
  }
}
