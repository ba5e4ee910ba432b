package dev.millrace.compiler.importing;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Problems;

/** Makes a spec from one kind of file. */
public interface Importer {
  /** The top level of the spec. It is not written if there are errors or the work is abandoned. */
  Node.Mapping spec(Original original, Problems problems);
}
