package dev.millrace.runtime.files;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.IfExists;
import java.io.Serializable;
import java.util.List;

/**
 * Where a sink writes, and in whose name.
 *
 * @param path as the spec gives it
 */
record Destination(
    String pipeline, String sink, String path, List<String> partitionBy, IfExists ifExists)
    implements Serializable {

  /** The name that this sink's files are recorded under. */
  String owner() {
    return "sink '" + sink + "' of pipeline '" + pipeline + "'";
  }

  DataException refusal(String reason) {
    return new DataException(about(reason));
  }

  /** For a file system that does not do as asked. */
  DataException failure(Exception cause) {
    return new DataException(about(String.valueOf(cause.getMessage())), cause);
  }

  private String about(String reason) {
    return "sink '" + sink + "' cannot write to " + path + ": " + reason;
  }
}
