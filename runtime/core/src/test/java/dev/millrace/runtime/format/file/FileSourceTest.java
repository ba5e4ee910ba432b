package dev.millrace.runtime.format.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.flink.table.api.Expressions.$;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.format.Reading;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class FileSourceTest {
  @TempDir Path folder;

  @Test
  void convertsOnlyTheColumnsThatThePlanReads() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("customer.dat"), "1|CÔTE D'IVOIRE|2.50|\n2|||\n", ISO_8859_1);
    Endpoint endpoint = csv(file).option("csv.field-delimiter", "|").option("csv.header", "false");
    Table table =
        Reading.batch()
            .source(
                "customer",
                Reading.schema("id BIGINT", "country STRING", "fee DECIMAL(7, 2)"),
                endpoint)
            .select($("fee"), $("id"));

    assertThat(table.explain(ExplainDetail.ESTIMATED_COST))
        .contains("project=[fee, id]", "rowcount = 2.0");
    assertThat(Reading.rows(table)).containsExactly("+I[2.50, 1]", "+I[null, 2]");
  }

  @Test
  void sharesALargeFileAmongReadersAndKeepsItsLineNumbers() throws Exception {
    StringBuilder text = new StringBuilder("note,id\n");
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 2000; id++) {
      text.append("\"a\n7,8\",").append(id).append('\n');
      expected.add("+I[%d, a\n7,8, %d]".formatted(id, 2 + 2 * id));
    }
    Endpoint endpoint =
        csv(Files.writeString(folder.resolve("notes.csv"), text))
            .option("source.split-size", "1kb");
    Table table =
        Reading.streaming()
            .source("notes", Reading.schema("id INT", "note STRING", "$line BIGINT"), endpoint);

    assertThat(Reading.rows(table)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void aMissingPathIsPlannedAndThenStopsTheJob() {
    Path missing = folder.resolve("missing");
    Table table = Reading.streaming().source("sales", Reading.schema("id INT"), csv(missing));

    assertThat(table.explain()).contains("sales");
    assertThat(Reading.failure(table))
        .isEqualTo("source 'sales': the path %s does not exist", missing);
  }

  private static Endpoint csv(Path path) {
    return Endpoint.of("filesystem").format("csv").option("path", path.toString());
  }
}
