package dev.millrace.runtime;

import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;

/** Gives a job other tables than those of its spec's connectors, as a test does. */
public interface StandIns {
  TableDescriptor source(String name, Schema schema, Endpoint endpoint);

  TableDescriptor sink(Sink sink);
}
