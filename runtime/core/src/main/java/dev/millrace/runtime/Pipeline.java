package dev.millrace.runtime;

import org.apache.flink.table.api.StatementSet;

/**
 * A spec as Java. Generated classes implement this, and are found through {@link ServiceLoader}.
 */
public interface Pipeline {
  PipelineInfo info();

  /** The spec's settings in the environment that the arguments name. */
  Settings settings(Arguments arguments);

  /** Declares the sources and views, and adds one insert for each sink. */
  StatementSet define(Job job);

  /** The lines of the spec. */
  default Outline outline() {
    return Outline.beside(getClass());
  }
}
