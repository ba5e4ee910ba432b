package dev.millrace.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.Undecodable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;

/** Brings input into UTF-8, the one charset in which records are framed and decoded. */
public final class Utf8Text {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final RecordScanner.Position AFTER_MARK =
      new RecordScanner.Position(BYTE_ORDER_MARK.length, 1);

  private Utf8Text() {}

  public static InputStream of(InputStream input, Spelling spelling) throws IOException {
    return spelling.isUtf8()
        ? input
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(input, decoder(spelling)))
            .setCharset(UTF_8)
            .get();
  }

  static byte[] of(byte[] message, Spelling spelling) throws IOException {
    return spelling.isUtf8()
        ? message
        : decoder(spelling).decode(ByteBuffer.wrap(message)).toString().getBytes(UTF_8);
  }

  /** Where text begins, given at least its first three bytes: after the byte-order mark, if any. */
  public static RecordScanner.Position start(byte[] text) {
    return isByteOrderMark(text, 0, Math.min(BYTE_ORDER_MARK.length, text.length))
        ? AFTER_MARK
        : RecordScanner.Position.START;
  }

  /** Moves a stream that supports marks to where its text begins. */
  public static RecordScanner.Position skipMark(InputStream text) throws IOException {
    text.mark(BYTE_ORDER_MARK.length);
    RecordScanner.Position start = start(text.readNBytes(BYTE_ORDER_MARK.length));
    text.reset();
    text.skipNBytes(start.offset());
    return start;
  }

  public static boolean isByteOrderMark(byte[] text, int from, int to) {
    return to - from == BYTE_ORDER_MARK.length
        && Arrays.equals(text, from, to, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
  }

  private static CharsetDecoder decoder(Spelling spelling) {
    return Undecodable.markingDecoder(Charset.forName(spelling.charset()));
  }
}
