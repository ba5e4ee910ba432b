package dev.millrace.runtime.launcher.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;

/** Hands on text only at the end of a line, so that no secret is split between two writes. */
final class WholeLines extends OutputStream {
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private final Consumer<String> lines;

  private WholeLines(Consumer<String> lines) {
    this.lines = lines;
  }

  static PrintStream to(Consumer<String> lines) {
    return new PrintStream(new WholeLines(lines), false, UTF_8);
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    pending.write(bytes, offset, length);
    if (length > 0 && bytes[offset + length - 1] == '\n') {
      lines.accept(pending.toString(UTF_8));
      pending.reset();
    }
  }
}
