package dev.millrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A project whose connectors have the scope {@code provided}, and so are not in the job's jar. */
class JarIT {
  @TempDir static Path temp;
  private static UserProject project;
  private static Outcome refused;

  @BeforeAll
  static void build() throws Exception {
    project = UserProject.fromTests(temp, "provided").withReadmePom();
    project.addDependency("org.apache.flink", "flink-connector-kafka", "5.0.0-2.2");
    project.addDependency("org.apache.flink", "flink-connector-jdbc-core", "4.1.0-2.2");
    project.addDependency("org.apache.flink", "flink-connector-jdbc-postgres", "4.1.0-2.2");
    project.addDependency("org.postgresql", "postgresql", "42.7.8");
    project.write(
        "pom.xml",
        Files.readString(project.file("pom.xml"))
            .replaceAll("(-2\\.2|42\\.7\\.8)</version>", "$0<scope>provided</scope>"));
    refused = project.maven("package");
    project.maven("package", "-Dmillrace.onCluster=kafka,jdbc,postgresql").withStatus(0);
  }

  @Test
  void packageNamesAConnectorThatOnlyOneEnvironmentNeeds() {
    assertThat(refused.withStatus(1).out())
        .contains(
            "my-pipelines-job.jar would not start on a cluster",
            "'kafka' for the pipeline numbers, from org.apache.flink:flink-connector-kafka")
        .doesNotContain("'datagen'", "'print'", "'json'", "'upsert-kafka'");
  }

  @Test
  void packageNamesTheDialectAndTheDriverOfADatabase() {
    assertThat(refused.out())
        .contains(
            "'postgresql' for the pipeline numbers, from org.apache.flink:flink-connector-jdbc-postgres",
            "'postgresql' for the pipeline numbers, from org.postgresql:postgresql")
        .doesNotContain("derby");
  }

  @Test
  void aConnectorThatTheClusterHasStaysOut() throws Exception {
    assertThat(project.entriesOf("target/my-pipelines-job.jar"))
        .contains("dev/millrace/runtime/launcher/Launcher.class")
        .noneMatch(name -> name.startsWith("org/apache/"));
  }

  @Test
  void aLocalRunNamesTheDependencyOfItsStateBackend() throws Exception {
    Outcome run = project.job("run", "numbers", "-Dstate.backend.type=rocksdb");

    assertThat(run.withStatus(2).err())
        .contains("org.apache.flink:flink-statebackend-rocksdb:2.2.1")
        .hasLineCount(1);
  }
}
