package dev.millrace.runtime.launcher.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsoleTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  @Test
  void erasesTheStatusBeforeARowAndWaitsForTheEndOfItsLine() {
    Console console = new Console(screen, screen, true);

    console.showStatus("in 1");
    console.results().print("+I[");
    console.showStatus("in 2");
    console.results().print("a]\n");

    assertThat(screen.toString(UTF_8)).contains("in 1").endsWith("\r\033[K+I[a]\n");
  }

  @Test
  void showsNoStatusWithoutATerminal() {
    new Console(screen, screen, false).showStatus("in 1");

    assertThat(screen.size()).isZero();
  }

  @Test
  void hidesASecretThatIsWrittenInPieces() {
    Console console = new Console(OutputStream.nullOutputStream(), screen, false);
    console.hide(new Secrets(List.of("sesame")));

    console.messages().print("open ses");
    console.messages().print("ame\n");

    assertThat(screen.toString(UTF_8)).isEqualTo("open ******\n");
  }
}
