package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.Test;

class JobOptionsTest {
  @Test
  void paramsAndQuotedOptionsBecomeWords() throws MojoFailureException {
    Properties typed = new Properties();
    typed.putAll(Map.of("param.city", "New York", "skipTests", "true"));

    assertThat(
            JobOptions.ofCommand(List.of("run"), "sales", typed, "--state-dir 'my state' --fresh"))
        .containsExactly(
            "run", "sales", "--param", "city=New York", "--state-dir", "my state", "--fresh");
  }

  @Test
  void anArgumentThatMavenGarbledIsRefused() {
    String garbled = new String("city=Zürich".getBytes(UTF_8), StandardCharsets.US_ASCII);

    assertThatThrownBy(
            () ->
                JobOptions.ofCommand(
                    List.of("run"), "sales", new Properties(), "--param " + garbled))
        .hasMessageContaining("LC_ALL=C.UTF-8");
  }

  @Test
  void anOpenQuoteIsRefused() {
    assertThatThrownBy(
            () -> JobOptions.ofCommand(List.of("run"), "sales", new Properties(), "--env 'a"))
        .hasMessageContaining("-Dargs has a quote");
  }
}
