package dev.millrace.runtime.launcher.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.Tally;
import dev.millrace.runtime.UsageException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The file that takes Flink's logging and stack traces. Unless the user asked for it, it is a
 * private temporary file, and is kept only once a message has named it.
 */
public final class Log implements AutoCloseable {
  private static final String SETTING = "org.slf4j.simpleLogger.";
  private static final Pattern NOTICE =
      Pattern.compile("WARN " + Pattern.quote(Tally.NOTICES) + " - (.*)\\R", Pattern.DOTALL);

  private final Console console;
  private final Path file;
  private final PrintStream lines;
  private final boolean requested;
  private volatile boolean named;

  private Log(Console console, Path file, boolean requested) throws IOException {
    this.console = console;
    this.file = file;
    this.lines = new PrintStream(new FileOutputStream(file.toFile(), true), false, UTF_8);
    this.requested = requested;
  }

  /** Opens the file that {@code --log} names, or else a temporary one. */
  public static Log open(Console console, @Nullable Path requested) {
    try {
      return requested == null
          ? new Log(console, Files.createTempFile("millrace-", ".log"), false)
          : new Log(console, requested, true);
    } catch (IOException e) {
      throw new UsageException("cannot write the log (--log names another): " + e.getMessage());
    }
  }

  /**
   * Sends the process's logging here. SLF4J's simple logger reads its settings and takes hold of
   * {@code System.err} when it is first used, so this must come before any of Flink is loaded.
   */
  public void captureLogging() {
    Properties settings = System.getProperties();
    settings.putIfAbsent(SETTING + "defaultLogLevel", requested ? "info" : "warn");
    settings.putIfAbsent(SETTING + "showDateTime", "true");
    settings.putIfAbsent(SETTING + "dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
    settings.putIfAbsent(SETTING + "cacheOutputStream", "true");
    PrintStream standardError = System.err;
    System.setErr(WholeLines.to(this::accept));
    LoggerFactory.getLogger(Log.class).info("Logging to {}", file);
    System.setErr(standardError);
  }

  /** Writes a failure's stack trace, and returns the sentence that says where. */
  public String record(Throwable failure) {
    lines.print(console.redact(ExceptionUtils.stringifyException(failure)));
    named = true;
    return "The stack trace is in " + file;
  }

  @Override
  public void close() {
    lines.close();
    if (!requested && !named) {
      file.toFile().delete();
    }
  }

  private void accept(String entry) {
    lines.print(console.redact(entry));
    Matcher notice = NOTICE.matcher(entry);
    if (notice.find()) {
      console.say(notice.group(1));
    }
  }
}
