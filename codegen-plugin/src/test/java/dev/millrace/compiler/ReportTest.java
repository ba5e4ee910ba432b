package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.core.type.TypeReference;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of a report. {@link ReportPagesTest} opens them in a browser. */
class ReportTest {
  private static final String SMALL =
      """
      millrace: 1
      sources:
        numbers: {connector: datagen, options: {number-of-rows: 1}, columns: {n: INT}}
      views:
        unread: {from: numbers}
      sinks:
        out: {from: numbers, connector: print}
      """;

  @TempDir static Path shared;
  private static Reported report;
  @TempDir Path folder;

  @BeforeAll
  static void write() throws IOException {
    Map<String, String> files = new HashMap<>(Reported.samples("_tpcds", "frequent-returners"));
    files.putAll(Reported.awkward());
    report = Reported.of(shared, files);
  }

  @Test
  void theReadmeShowsTheDiagramAsItIsDrawn() throws IOException {
    String drawn = report.text("frequent-returners/flow.svg");
    Path shown = Example.ROOT.resolve("docs/frequent-returners.svg");
    if (System.getProperty("millrace.golden") != null) {
      Files.writeString(shown, drawn);
    }

    assertThat(Files.readString(Example.ROOT.resolve("README.md")))
        .contains("](docs/frequent-returners.svg)");
    assertThat(Files.readString(shown)).as("-Dmillrace.golden rewrites it").isEqualTo(drawn);
  }

  @Test
  void noFileHoldsAPassword() throws IOException {
    assertThat(report.text(Reported.AWKWARD + "/index.html"))
        .contains("${password}", "# password: ******", "https://ann:******@127.0.0.1/");
    for (String file : report.files()) {
      assertThat(report.text(file))
          .as(file)
          .doesNotContain(
              "example-of-a-secret",
              "default-of-a-key",
              "inside-a-url",
              "inside-a-comment",
              shared.toString());
    }
  }

  @Test
  void openLineagesOwnClientReadsTheLineage() throws IOException {
    OpenLineage.JobEvent event = lineageOf(report, "frequent-returners");

    assertThat(event.getJob().getNamespace() + " " + event.getJob().getName())
        .isEqualTo("shop frequent-returners");
    assertThat(event.getJob().getFacets().getJobType().getProcessingType()).isEqualTo("BATCH");
    assertThat(event.getInputs())
        .extracting(
            input -> input.getName(), input -> input.getFacets().getSchema().getFields().size())
        .containsExactly(
            tuple("target/tpcds/store_returns.dat", 20),
            tuple("target/tpcds/date_dim.dat", 28),
            tuple("target/tpcds/store.dat", 29),
            tuple("target/tpcds/customer.dat", 18));
    OpenLineage.ColumnLineageDatasetFacet lineage =
        event.getOutputs().get(0).getFacets().getColumnLineage();
    assertThat(
            uses(
                lineage
                    .getFields()
                    .getAdditionalProperties()
                    .get("c_customer_id")
                    .getInputFields()))
        .containsExactly("file target/tpcds/customer.dat c_customer_id DIRECT IDENTITY");
    assertThat(uses(lineage.getDataset()))
        .contains(
            "file target/tpcds/store_returns.dat sr_return_amt INDIRECT FILTER",
            "file target/tpcds/date_dim.dat d_year INDIRECT FILTER",
            "file target/tpcds/date_dim.dat d_date_sk INDIRECT JOIN",
            "file target/tpcds/store_returns.dat sr_store_sk INDIRECT GROUP_BY",
            "file target/tpcds/customer.dat c_customer_id INDIRECT SORT");
  }

  @Test
  void anEnvironmentNamesItsOwnDatasets() throws IOException {
    OpenLineage.OutputDataset usual = lineageOf(report, Reported.AWKWARD).getOutputs().get(0);
    OpenLineage.OutputDataset chosen =
        lineageOf(Reported.of(folder, Reported.awkward(), "production"), Reported.AWKWARD)
            .getOutputs()
            .get(0);

    assertThat(List.of(usual, chosen))
        .map(output -> output.getNamespace() + " " + output.getName())
        .containsExactly(
            "postgres://127.0.0.1:5432 shop.public.totals",
            "postgres://localhost:6432 sales.public.totals");
    assertThat(
            uses(
                usual
                    .getFacets()
                    .getColumnLineage()
                    .getFields()
                    .getAdditionalProperties()
                    .get("总额")
                    .getInputFields()))
        .containsExactly("kafka://127.0.0.1:9092 订单 金额 DIRECT AGGREGATION");
  }

  @Test
  void aMistakeLeavesTheLastReportAndARenameRemovesItsPages() throws IOException {
    Reported first = Reported.of(folder, Map.of("small.yaml", SMALL));
    List<String> files = first.files();
    assertThat(first.text("small/flow.svg")).containsOnlyOnce("reaches no sink");

    Reported broken = Reported.of(folder, Map.of("small.yaml", SMALL.replace("INT", "IMT")), "");
    assertThat(broken.isWritten()).isFalse();
    assertThat(broken.messages()).contains("E pipelines/small.yaml:3:", "[unknown-type]");
    Reported elsewhere = Reported.of(folder, Map.of("small.yaml", SMALL), "staging");
    assertThat(elsewhere.isWritten()).isFalse();
    assertThat(elsewhere.messages()).startsWith("E No pipeline has the environment 'staging'");
    assertThat(first.files()).isEqualTo(files);

    assertThat(Reported.of(folder, Map.of("small.yaml", SMALL + "name: Index.html\n")).files())
        .containsExactlyInAnyOrder(
            "index.html",
            "Index.html_/index.html",
            "Index.html_/flow.svg",
            "Index.html_/plan.svg",
            "Index.html_/openlineage.json");
    assertThat(folder.resolve("generated")).doesNotExist();
  }

  @Test
  void aPageAsksForNothingFromAfar() throws IOException {
    for (String file : List.of("index.html", "frequent-returners/index.html")) {
      assertThat(
              Pattern.compile("(?:src|href)=\"([^\"]*)|url\\(|@import")
                  .matcher(report.text(file))
                  .results())
          .isNotEmpty()
          .allSatisfy(found -> assertThat(found.group(1)).isNotNull().doesNotContain("//"));
    }
  }

  private static OpenLineage.JobEvent lineageOf(Reported report, String pipeline)
      throws IOException {
    return OpenLineageClientUtils.fromJson(
        report.text(pipeline + "/openlineage.json"), new TypeReference<>() {});
  }

  private static List<String> uses(List<OpenLineage.InputField> fields) {
    return fields.stream()
        .flatMap(
            field ->
                field.getTransformations().stream()
                    .map(
                        how ->
                            String.join(
                                " ",
                                field.getNamespace(),
                                field.getName(),
                                field.getField(),
                                how.getType(),
                                how.getSubtype())))
        .toList();
  }
}
