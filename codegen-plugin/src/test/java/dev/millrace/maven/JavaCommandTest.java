package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandTest {
  /** Prints each argument on a line, in a form that no locale changes. */
  static final class Echo {
    private Echo() {}

    public static void main(String[] arguments) {
      Stream.of(arguments).map(Echo::encoded).forEach(System.out::println);
    }

    static String encoded(String word) {
      return URLEncoder.encode(word, UTF_8);
    }
  }

  @Test
  void anyTextArrivesAsOneArgument(@TempDir Path temp) throws Exception {
    String letters = "a \"'\\#@$*\n\r\tn苹é";
    Random random = new Random(3);
    List<String> words = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      words.add(
          random
              .ints(i % 7, 0, letters.length())
              .mapToObj(at -> letters.substring(at, at + 1))
              .collect(joining()));
    }
    Path classes = Path.of(Echo.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path output = temp.resolve("output");

    int status =
        new JavaCommand(List.of(), List.of(classes), Echo.class.getName(), words)
            .run(temp, temp, process -> process.redirectOutput(output.toFile()));

    assertThat(status).isZero();
    assertThat(Files.readAllLines(output)).isEqualTo(words.stream().map(Echo::encoded).toList());
  }

  @Test
  void aCollectorFromTheEnvironmentIsRespected() {
    assertThat(JavaCommand.withCollector("Serial", List.of(), Map.of()))
        .containsExactly("-XX:+UseSerialGC");
    assertThat(
            JavaCommand.withCollector(
                "Serial", List.of(), Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")))
        .isEmpty();
  }
}
