package dev.millrace.maven;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SupportedVersionsTest {
  private static final String RUNTIME = "dev.millrace:millrace-runtime:1.0";

  private static void check(String... dependencies) throws MojoFailureException {
    SupportedVersions.check(Stream.of(dependencies).map(Artifacts::of).toList(), "1.0");
  }

  @Test
  void anyPatchOfFlinkPassesAndConnectorsHaveVersionsOfTheirOwn() {
    assertThatCode(
            () ->
                check(
                    RUNTIME,
                    "org.apache.flink:flink-core:2.2.7",
                    "org.apache.flink:flink-connector-kafka:5.0.0-2.2"))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.20.1", "2.1.0", "2.20.0"})
  void anotherFlinkIsRefused(String version) {
    assertThatThrownBy(() -> check(RUNTIME, "org.apache.flink:flink-core:" + version))
        .hasMessageContainingAll("supports Flink 2.2.x", "flink-core:" + version);
  }

  @Test
  void aModuleThatAConnectorBringsIsShownWithTheDependencyThatOverrulesIt() {
    String connector = "org.apache.flink:flink-connector-jdbc-core:jar:4.1.0-2.2";
    Artifact base = Artifacts.of("org.apache.flink:flink-connector-base:2.0.0");
    base.setDependencyTrail(List.of("com.example:shop:jar:1", connector, base.getId()));
    List<Artifact> all =
        List.of(base, Artifacts.of(RUNTIME), Artifacts.of("org.apache.flink:flink-core:2.2.7"));

    assertThatThrownBy(() -> SupportedVersions.check(all, "1.0"))
        .hasMessage(
            """
            Millrace 1.0 supports Flink 2.2.x, but the project depends on:
              org.apache.flink:flink-connector-base:2.0.0, through %s
            To overrule the version that another dependency brings, add to the POM's <dependencies>:
              <dependency>
                <groupId>org.apache.flink</groupId>
                <artifactId>flink-connector-base</artifactId>
                <version>2.2.7</version>
              </dependency>
            """,
            connector);
  }

  @Test
  void aMissingOrDifferentRuntimeShowsTheDependencyToUse() {
    String[] dependency = {"<artifactId>millrace-runtime</artifactId>", "<version>1.0</version>"};
    assertThatThrownBy(SupportedVersionsTest::check).hasMessageContainingAll(dependency);
    assertThatThrownBy(() -> check("dev.millrace:millrace-runtime:0.9"))
        .hasMessageContaining("millrace-runtime is 0.9")
        .hasMessageContainingAll(dependency);
  }
}
