package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.apache.flink.table.api.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
  private static final Param<Integer> YEAR =
      Param.of("year", Integer.class, DataTypes.INT())
          .withDefault("2000")
          .withDefaultIn("prod", "2001");
  private static final Param<String> CITY = Param.of("home-city", String.class, DataTypes.STRING());
  private static final Param<String> PASSWORD =
      Param.of("password", String.class, DataTypes.STRING()).secret();
  private static final PipelineInfo PIPELINE =
      PipelineInfo.batch("sales").withParams(YEAR, CITY, PASSWORD).withEnvironments("dev", "prod");

  @TempDir Path folder;

  @Test
  void prefersTheCommandLineThenTheVariableThenTheDefault() {
    Map<String, String> variables = Map.of("MILLRACE_YEAR", "1999");

    assertThat(Arguments.of(PIPELINE, null, Map.of("year", "1998"), variables).value(YEAR))
        .isEqualTo(1998);
    assertThat(with(variables).value(YEAR)).isEqualTo(1999);
    assertThat(with(Map.of("MILLRACE_ENV", "prod")).value(YEAR)).isEqualTo(2001);
    assertThat(with(Map.of()).value(YEAR)).isEqualTo(2000);
  }

  @Test
  void suggestsTheNearestName() {
    assertThatThrownBy(() -> Arguments.of(PIPELINE, null, Map.of("yaer", "1"), Map.of()))
        .hasMessage("no param 'yaer'; did you mean 'year'?");
    assertThatThrownBy(() -> Arguments.of(PIPELINE, "staging", Map.of(), Map.of()))
        .hasMessage("no environment 'staging'; choose from dev, prod");
    assertThatThrownBy(() -> with(Map.of("MILLRACE_ENV", "Prod")))
        .hasMessage("MILLRACE_ENV: no environment 'Prod'; did you mean 'prod'?");
  }

  @Test
  void ignoresTheMachinesEnvironmentWhereThePipelineHasNone() {
    Arguments arguments =
        Arguments.of(PipelineInfo.batch("plain"), null, Map.of(), Map.of("MILLRACE_ENV", "prod"));

    assertThat(arguments.environment()).isEqualTo(Arguments.NO_ENVIRONMENT);
  }

  @Test
  void checksTheTypeOfAParamThatIsOnlyUsedAsText() {
    assertThatThrownBy(() -> with(Map.of("MILLRACE_YEAR", "20x0")).text(YEAR))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("param 'year' cannot be '20x0': expected a whole number");
  }

  @Test
  void saysHowToGiveAMissingParam() {
    assertThatThrownBy(() -> with(Map.of()).text(CITY))
        .hasMessageEndingWith("give --param home-city=VALUE, or set MILLRACE_HOME_CITY");
    assertThatThrownBy(() -> with(Map.of()).text(PASSWORD))
        .hasMessageEndingWith("set MILLRACE_PASSWORD, or name a file in MILLRACE_PASSWORD_FILE");
  }

  @Test
  void refusesTextThatTheLocaleHasDamaged() {
    assertThatThrownBy(() -> with(Map.of("MILLRACE_HOME_CITY", "\uFFFD\uFFFD")).text(CITY))
        .hasMessageContaining("LC_ALL=C.UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "%s\n", "%s\r\n", "\uFEFF%s\r\n"})
  void readsASecretFromAFileHoweverItWasSaved(String saved) throws IOException {
    Path file = Files.writeString(folder.resolve("secret"), saved.formatted(" pä ss "));

    assertThat(with(Map.of("MILLRACE_PASSWORD_FILE", file.toString())).text(PASSWORD))
        .isEqualTo(" pä ss ");
  }

  @Test
  void refusesASecretFileThatIsMissingHugeOrInDoubt() throws IOException {
    String missing = folder.resolve("missing").toString();
    String huge = Files.write(folder.resolve("huge"), new byte[2 << 20]).toString();

    assertThatThrownBy(() -> with(Map.of("MILLRACE_PASSWORD_FILE", missing)).text(PASSWORD))
        .hasMessageContainingAll("MILLRACE_PASSWORD_FILE", missing);
    assertThatThrownBy(() -> with(Map.of("MILLRACE_PASSWORD_FILE", huge)).text(PASSWORD))
        .hasMessageEndingWith("larger than 1 MiB");
    assertThatThrownBy(
            () ->
                with(Map.of("MILLRACE_PASSWORD_FILE", huge, "MILLRACE_PASSWORD", "x"))
                    .text(PASSWORD))
        .hasMessageEndingWith("keep one of them");
  }

  /** Kafka reads its JAAS setting with the JDK's tokenizer. */
  @Test
  void anySecretSurvivesJaasQuoting() throws IOException {
    Random random = new Random(11);
    String alphabet = "a7n\\\"';-/* \t\r\n苹";
    for (int i = 0; i < 500; i++) {
      StringBuilder secret = new StringBuilder();
      random.ints(12, 0, alphabet.length()).forEach(at -> secret.append(alphabet.charAt(at)));
      String quoted = with(Map.of("MILLRACE_PASSWORD", secret.toString())).jaas(PASSWORD);
      StreamTokenizer tokens = new StreamTokenizer(new StringReader(quoted));

      assertThat(tokens.nextToken()).isEqualTo('"');
      assertThat(tokens.sval).isEqualTo(secret.toString());
      assertThat(tokens.nextToken()).isEqualTo(StreamTokenizer.TT_EOF);
    }
  }

  private static Arguments with(Map<String, String> variables) {
    return Arguments.of(PIPELINE, null, Map.of(), variables);
  }
}
