package dev.millrace.runtime.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Framing;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.LineFraming;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.RecordScanner.Position;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.SharedOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.regex.Pattern;

/** Lays out JSON by how it begins: as one array, as indented objects, or as an object a line. */
record JsonFormat(JsonOptions options) implements RecordFormat {
  private static final int HEAD_BYTES = 4096;
  private static final Pattern INDENTED_OBJECT = Pattern.compile("\\s*+\\{[ \\t]*+[\\r\\n]");

  @Override
  public SharedOptions shared() {
    return options.shared();
  }

  @Override
  public Layout ofFile(InputStream text, Position start, RowShape shape, Set<String> given)
      throws IOException, BrokenInput {
    byte[] head = text.readNBytes(HEAD_BYTES);
    String beginning = new String(head, UTF_8);
    JsonDecoder decoder = new JsonDecoder(options, shape, given);
    int bracket = openingBracket(head, 0);
    if (bracket < 0) {
      Framing framing =
          INDENTED_OBJECT.matcher(beginning).lookingAt()
              ? new ValueFraming(false)
              : new LineFraming();
      return new Layout(start, 0, 0, framing, decoder);
    }
    if (bracket + 1 == head.length && head.length < HEAD_BYTES) {
      throw ValueFraming.neverClosed(true);
    }
    long line = beginning.substring(0, bracket + 1).lines().count();
    return new Layout(
        new Position(start.offset() + bracket + 1, line), 0, 0, new ValueFraming(true), decoder);
  }

  @Override
  public MessageLayouts ofMessages(RowShape shape) {
    JsonDecoder decoder = new JsonDecoder(options, shape, Set.of());
    Framing whole =
        (bytes, from, limit, last, frame) -> {
          frame.set(from, limit, limit, 0, 0);
          return from < limit;
        };
    return (text, start) -> {
      int bracket = openingBracket(text, (int) start.offset());
      Position elements = new Position(bracket + 1L, 1);
      return bracket >= 0 && isWholeArray(text, elements)
          ? new Layout(elements, 0, 0, new ValueFraming(true), decoder)
          : new Layout(start, 0, 0, whole, decoder);
    };
  }

  /** A broken array does no harm to the messages after it, so it is left to be one bad row. */
  private boolean isWholeArray(byte[] text, Position elements) throws IOException {
    RecordScanner records = new RecordScanner(text, elements, new ValueFraming(true), sizeLimit());
    try {
      boolean more = true;
      while (more) {
        more = records.next();
      }
      return elements.offset() < text.length;
    } catch (BrokenInput e) {
      return false;
    }
  }

  private static int openingBracket(byte[] text, int from) {
    int at = from;
    while (at < text.length && ValueFraming.isSpace(text[at])) {
      at++;
    }
    return at < text.length && text[at] == '[' ? at : -1;
  }
}
