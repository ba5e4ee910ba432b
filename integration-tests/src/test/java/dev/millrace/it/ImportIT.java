package dev.millrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The import goal, in a project that has nothing but the README's POM. */
class ImportIT {
  @Test
  void aDataFileBecomesAPipelineAndASchemaAsksForAvro(@TempDir Path root) throws Exception {
    UserProject project = new UserProject(root).withReadmePom();
    Files.writeString(
        project.file("Sales 2024.csv"),
        "zip;city;amount\r\n01067;Köln;1.234,50\r\n",
        Charset.forName("windows-1252"));
    String[] command = {
      "millrace:import", "-Dfrom=Sales 2024.csv", "-Dcsv.charset=windows-1252", "-Dpipeline=sales"
    };

    assertThat(project.maven(command).withStatus(0).out())
        .contains("Wrote src/main/pipelines/sales.yaml");
    Path spec = project.file("src/main/pipelines/sales.yaml");
    String schema = "../../../target/millrace-schema.json";
    assertThat(spec).content().startsWith("# yaml-language-server: $schema=" + schema + "\n");
    assertThat(spec.resolveSibling(schema)).isRegularFile();
    assertThat(project.maven("-q", "millrace:run", "-Dpipeline=sales").withStatus(0).out())
        .contains("sales> +I[01067, Köln, 1234.50]");

    assertThat(project.maven(command).withStatus(1).out())
        .contains("[name-clash]", "No spec was written");

    project.write(
        "click.avsc",
        """
        {"type": "record", "name": "Click", "fields": [{"name": "url", "type": "string"}]}
        """);
    assertThat(project.maven("millrace:import", "-Dfrom=click.avsc").withStatus(1).out())
        .contains(
            "[missing-dependency]", "flink-avro", "Wrote src/main/pipelines/click.yaml, which");
  }
}
