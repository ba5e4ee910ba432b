package dev.millrace.runtime.socket;

import dev.millrace.runtime.format.Origin;
import dev.millrace.runtime.format.RecordLimit;
import java.io.Serializable;

/** Where a source's lines come from. */
record Server(String relation, String host, int port, RecordLimit lineLimit)
    implements Serializable {
  String address() {
    return host + ":" + port;
  }

  Origin origin() {
    return new Origin(relation, address());
  }
}
