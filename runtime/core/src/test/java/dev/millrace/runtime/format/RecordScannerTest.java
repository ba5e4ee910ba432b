package dev.millrace.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.format.RecordScanner.Position;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class RecordScannerTest {
  private static final int MEBIBYTE = 1 << 20;

  @Test
  void theBufferDoesNotGrowWithTheInput() throws Exception {
    RecordScanner records = scanner("csv", "", new Endless("1,\"a\nb\"\r\n"));
    int size = records.buffer().length;

    while (records.offset() < 20 * MEBIBYTE) {
      assertThat(records.next()).isTrue();
    }

    assertThat(records.buffer().length).isEqualTo(size);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {"csv|1,|x", "csv|1,\"|x↵", "json|{\"a\":\"|x", "json|[{\"a\":|[↵"})
  void aRecordWithoutEndIsGivenUpAtTheLimit(String format, String start, String repeated)
      throws Exception {
    Endless rest = new Endless(repeated.replace('↵', '\n'));
    RecordScanner records = scanner(format, start, rest);

    assertThatThrownBy(records::next)
        .isInstanceOf(BrokenInput.class)
        .hasMessageContaining("limit of 16 mb, which %s.max-record-size sets", format);
    assertThat(rest.given).isLessThan(17 * MEBIBYTE);
  }

  private static RecordScanner scanner(String format, String start, InputStream rest)
      throws Exception {
    Codec codec = new Codec(format, Reading.row("a INT, b STRING"), "header=false");
    byte[] head = start.getBytes(UTF_8);
    Layout layout =
        codec
            .format()
            .ofFile(new ByteArrayInputStream(head), Position.START, codec.shape(), Set.of());
    InputStream text = new SequenceInputStream(new ByteArrayInputStream(head), rest);
    text.skipNBytes(layout.data().offset());
    return new RecordScanner(text, layout.data(), layout.framing(), codec.format().sizeLimit());
  }

  private static final class Endless extends InputStream {
    private final String repeated;
    private int given;

    Endless(String repeated) {
      this.repeated = repeated;
    }

    @Override
    public int read() {
      return repeated.charAt(given++ % repeated.length());
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
      for (int i = 0; i < length; i++) {
        bytes[offset + i] = (byte) read();
      }
      return length;
    }
  }
}
