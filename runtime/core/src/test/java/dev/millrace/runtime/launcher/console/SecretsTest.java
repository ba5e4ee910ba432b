package dev.millrace.runtime.launcher.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Arguments;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void findsAnySecretHoweverItIsQuoted() {
    Random random = new Random(3);
    String alphabet = "ab7\\\"';-/*$%+&@ 苹";
    for (int i = 0; i < 300; i++) {
      StringBuilder letters = new StringBuilder("x");
      random.ints(10, 0, alphabet.length()).forEach(at -> letters.append(alphabet.charAt(at)));
      String secret = letters.append("y").toString();
      String encoded = URLEncoder.encode(secret, UTF_8);
      Secrets secrets = new Secrets(List.of(secret));

      assertThat(
              List.of(
                  secret,
                  encoded,
                  encoded.replace("+", "%20").toLowerCase(Locale.ROOT),
                  secret.replace("@", "%40"),
                  secret.replace("'", "''"),
                  Arguments.escapeForJaas(secret)))
          .allSatisfy(form -> assertThat(secrets.redact("<" + form + ">")).isEqualTo("<******>"));
    }
  }

  @Test
  void hidesASecretThatHoldsAnother() {
    assertThat(new Secrets(List.of("open", "open-sesame", "")).redact("open-sesame, open"))
        .isEqualTo("******, ******");
  }

  @Test
  void hidesWhatAParserCutsOutOfASecret() {
    Secrets secrets =
        new Secrets(
            List.of(
                "first-half/second-half",
                "jdbc:x://me:tea@db?password=cup&a=1",
                "Login required password=\"pot\";"));

    assertThat(secrets.redact("second-half, tea, cup, pot, db"))
        .isEqualTo("******, ******, ******, ******, db");
  }

  @Test
  void hidesOneLineOfAKey() {
    assertThat(new Secrets(List.of("BEGIN\nMIIEvQIBADANBg\nEND")).redact("bad MIIEvQIBADANBg"))
        .isEqualTo("bad ******");
  }
}
