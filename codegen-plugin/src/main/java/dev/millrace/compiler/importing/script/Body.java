package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Location;
import java.util.List;

/** The keys that say what a view computes. */
sealed interface Body permits Steps, Body.Union, Body.Text {
  void write(Node.Mapping view, Comments comments);

  /** The key {@code union}. */
  record Union(List<String> inputs) implements Body {
    @Override
    public void write(Node.Mapping view, Comments comments) {
      view.put("union", Node.flowList().addAll(inputs));
    }
  }

  /**
   * The key {@code sql}.
   *
   * @param place where the query is in the script, with the comments that it keeps
   */
  record Text(String sql, Location place) implements Body {
    @Override
    public void write(Node.Mapping view, Comments comments) {
      view.put("sql", sql.contains("\n") ? sql + "\n" : sql);
    }
  }
}
