package dev.millrace.compiler.plan;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.table.runtime.generated.GeneratedClass;

/** Does to a planned job's operators what a task does when it starts, short of opening them. */
final class GeneratedOperators {
  private GeneratedOperators() {}

  /** Serializes every operator, and compiles the code that Flink has generated for it. */
  static void compile(StreamGraph graph) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try (ObjectOutputStream out =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            if (part instanceof GeneratedClass<?> generated) {
              generated.compile(loader);
            }
            return part;
          }
        }) {
      for (StreamNode node : graph.getStreamNodes()) {
        out.writeObject(node.getOperatorFactory());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
