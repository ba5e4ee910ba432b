package dev.millrace.runtime.launcher.cluster;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.launcher.console.Secrets;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretUrlsTest {
  private final Configuration settings = new Configuration();

  @ParameterizedTest
  @CsvSource({
    "filesystem, path, s3://key:a/b@c@bucket/orders, a/b@c",
    "kafka, avro-confluent.url, https://registry/?token=a%26b, a&b",
    "mongodb, uri, mongodb+srv://shop:sesame@host, sesame",
    "http, url, https://hooks/T0/B1, https://hooks/T0/B1"
  })
  void aSecretInAUrlIsRefusedUnlessAllowed(
      String connector, String key, String url, String secret) {
    assertThatThrownBy(() -> check(connector, key, url, secret))
        .hasMessageStartingWith("sink 'out': '" + key + "' is a URL with a secret in it")
        .hasMessageNotContaining(secret);
    settings.set(SecretUrls.ALLOWED, true);
    check(connector, key, url, secret);
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc, url, jdbc:postgresql://host/shop?password=sesame, sesame",
    "kafka, properties.bootstrap.servers, SASL_SSL://kafka:9092, kafka",
    "filesystem, path, file:///tmp/test, test",
    "kafka, properties.sasl.jaas.config, Login required issuer=\"https://host\" password=\"sesame\";, sesame"
  })
  void otherOptionsPass(String connector, String key, String value, String secret) {
    assertThatCode(() -> check(connector, key, value, secret)).doesNotThrowAnyException();
  }

  private void check(String connector, String key, String value, String secret) {
    SecretUrls.refuse(
        Map.of("sink 'out'", Endpoint.of(connector).option(key, value)),
        new Secrets(List.of(secret)),
        settings);
  }
}
