package dev.millrace.compiler.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.SourceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcerptTest {
  private static final String SPEC =
      """
      views:
        block:
          sql: |
            SELECT 1

            -- the end
      # At the margin.
          late: drop

        # About the next view.
        braces: {
          from: block
        }
        last: {from: braces}\
      """;

  @Test
  void itEndsWhereItsEntryDoes() {
    assertThat(excerpt(SPEC, "block:").text())
        .isEqualTo(
            "block:\n  sql: |\n    SELECT 1\n\n    -- the end\n# At the margin.\n  late: drop");
    assertThat(excerpt(SPEC, "braces:").text()).isEqualTo("braces: {\n  from: block\n}");
    assertThat(excerpt(SPEC, "last:"))
        .isEqualTo(new Excerpt("job.yaml", 14, "last: {from: braces}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          password: STRING                        | password: STRING
          a: b # password: two words              | a: b # password: ******
          a: b # was "sasl.password": 'x'         | a: b # was "sasl.password": ******
          a: b # url: db://h/d?user=u&password=x  | a: b # url: db://h/d?user=u&password=******
          a: b # see https://ann:p@ss@h/d         | a: b # see https://ann:******@h/d
          a: b # the password costs $1            | a: b # the password costs $1
          """)
  void aPasswordInACommentIsHidden(String line, String shown) {
    assertThat(excerpt(line, line).text()).isEqualTo(shown);
  }

  private static Excerpt excerpt(String text, String key) {
    int start = text.indexOf(key);
    return Excerpt.of(new Location(new SourceFile("specs/job.yaml", text), start, start + 1));
  }
}
