package dev.millrace.runtime.format;

import dev.millrace.runtime.Endpoint;
import java.util.Map;
import java.util.Set;

/**
 * The columns through which Millrace's formats tell where a row came from, and what is wrong with
 * it. A source declares them as physical columns, after its own; they are never read from the data.
 */
public final class BadRowColumns {
  /**
   * STRING: why the row is unreadable, or NULL for a good row. With this column an unreadable row
   * does not stop the job. Its data columns are NULL, or a zero where the type is NOT NULL.
   */
  public static final String PROBLEM = "$problem";

  /** STRING: the raw text of an unreadable row, or NULL for a good row. */
  public static final String RECORD = "$record";

  /** STRING: the file's path, or a socket's {@code host:port}; NULL if unknown. */
  public static final String FILE = "$file";

  /** BIGINT: the line on which the record starts, from 1; NULL if unknown. */
  public static final String LINE = "$line";

  static final Set<String> ALL = Set.of(PROBLEM, RECORD, FILE, LINE);

  private BadRowColumns() {}

  /**
   * Whether the source fills these columns. A message's key is decoded apart from them, so a key
   * that can be unreadable rules them out.
   */
  public static boolean supportedBy(Endpoint endpoint) {
    Map<String, String> options = endpoint.options();
    String format = endpoint.format() != null ? endpoint.format() : options.get("value.format");
    return ("csv".equals(format) || "json".equals(format))
        && options.getOrDefault("key.format", "raw").equals("raw")
        && !endpoint.connector().equals("upsert-kafka");
  }
}
