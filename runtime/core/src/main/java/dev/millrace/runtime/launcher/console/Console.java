package dev.millrace.runtime.launcher.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.DataException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * Standard output and standard error, as UTF-8. On a terminal it keeps a status line at the bottom,
 * which it takes away before anything else is written.
 */
public final class Console {
  private static final String ERASE_LINE = "\r\033[K";
  // A status line that wrapped could not be erased again.
  private static final String STOP_WRAPPING = "\033[?7l";
  private static final String START_WRAPPING = "\033[?7h";

  private final OutputStream out;
  private final PrintStream err;
  private final boolean terminal;
  private final PrintStream results = new PrintStream(new Results(), false, UTF_8);
  private final PrintStream messages = WholeLines.to(this::write);
  private volatile Secrets secrets = Secrets.NONE;
  private volatile @Nullable IOException resultsFailure;
  private boolean statusShown;
  private boolean insideLine;

  /** Takes {@code terminal} to say whether {@code err} is one. */
  public Console(OutputStream out, OutputStream err, boolean terminal) {
    this.out = out;
    this.err = new PrintStream(err, false, UTF_8);
    this.terminal = terminal;
  }

  public static Console ofProcess() {
    return new Console(
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        !"dumb".equals(System.getenv("TERM")) && standardErrorIsTerminal());
  }

  public PrintStream results() {
    return results;
  }

  public PrintStream messages() {
    return messages;
  }

  public void say(String message) {
    write(message + "\n");
  }

  /** Takes these out of every message from now on. */
  public void hide(Secrets secrets) {
    this.secrets = secrets;
  }

  public String redact(String text) {
    return secrets.redact(text);
  }

  public boolean isTerminal() {
    return terminal;
  }

  public synchronized void showStatus(String line) {
    if (terminal && !insideLine) {
      err.print(ERASE_LINE + STOP_WRAPPING + line + START_WRAPPING);
      statusShown = true;
    }
  }

  public synchronized void eraseStatus() {
    if (statusShown) {
      err.print(ERASE_LINE);
      statusShown = false;
    }
  }

  /** Whether the reader of the results has gone, as {@code head} does. */
  public boolean isPipeClosed() {
    IOException failure = resultsFailure;
    // Java tells a closed pipe from other failures by the system's message alone.
    return failure != null && String.valueOf(failure.getMessage()).contains("pipe");
  }

  /** Fails if results were lost for another reason than a closed pipe, such as a full disk. */
  public void checkResults() {
    IOException failure = resultsFailure;
    if (failure != null && !isPipeClosed()) {
      throw new DataException("cannot write to standard output: " + failure.getMessage(), failure);
    }
  }

  private synchronized void write(String lines) {
    eraseStatus();
    err.print(redact(lines));
  }

  /** {@link System#console} answers for standard input and output alone. */
  private static boolean standardErrorIsTerminal() {
    try {
      return new ProcessBuilder("test", "-t", "2").inheritIO().start().onExit().join().exitValue()
          == 0;
    } catch (IOException noSuchCommand) {
      return false;
    }
  }

  private final class Results extends OutputStream {
    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      synchronized (Console.this) {
        if (resultsFailure == null && length > 0) {
          eraseStatus();
          insideLine = bytes[offset + length - 1] != '\n';
          try {
            out.write(bytes, offset, length);
          } catch (IOException e) {
            resultsFailure = e;
          }
        }
      }
    }
  }
}
