package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Puts a draft together as YAML. */
final class SpecWriter {
  /**
   * What can be left out, since the compiler would work it out.
   *
   * @param columns the sinks whose columns are those of their views
   */
  record Implied(boolean mode, Set<String> columns) {
    static final Implied NOTHING = new Implied(false, Set.of());
  }

  private final Session session;
  private final Draft draft;
  private final Choices choices;
  private final Set<String> late;
  private final Params params;
  private final Comments comments;

  /**
   * Prepares for one draft.
   *
   * @param late the views that need that key
   */
  SpecWriter(Session session, Draft draft, Choices choices, Set<String> late) {
    this.session = session;
    this.draft = draft;
    this.choices = choices;
    this.late = late;
    this.params = new Params(session.secrets());
    this.comments = new Comments(session.script());
  }

  Params params() {
    return params;
  }

  /** The spec for the compiler to judge. */
  Node.Mapping trial() {
    return write(Implied.NOTHING, choices.standIns());
  }

  /**
   * The spec for the user.
   *
   * @param leftOut the statements that it does not have
   */
  Node.Mapping finished(Implied implied, List<Location> leftOut) {
    List<Location> skipped = new ArrayList<>();
    leftOut.forEach(statement -> skipped.add(session.script().withComments(statement)));
    for (Draft.DraftView view : draft.views()) {
      if (view.body() instanceof Body.Text text) {
        skipped.add(text.place());
      }
    }
    var unused = write(implied, Set.of());
    comments.distribute(skipped);
    return write(implied, Set.of());
  }

  private Node.Mapping write(Implied implied, Set<Table> standIns) {
    TableWriter tables = new TableWriter(session, params, comments, standIns);
    Node.Mapping spec = Node.mapping().put("millrace", "1");
    session.settings().write(spec, !implied.mode(), draft.keepsRows(), params, comments);
    Node.Mapping functions = Node.mapping();
    session
        .functions()
        .forEach(
            function ->
                comments.attach(functions.put(function.name(), function.type()), function.place()));
    Node.Mapping sources = Node.mapping();
    draft
        .sources()
        .forEach(
            (table, name) ->
                comments.attach(sources.put(name, tables.source(table)), table.place()));
    Node.Mapping views = Node.mapping();
    for (Draft.DraftView view : draft.views()) {
      views.put(view.name(), view(view));
      comments.attach(
          views, view.target().role() == Target.Role.STEP ? null : view.target().place());
    }
    Node.Mapping sinks = Node.mapping();
    for (Draft.Sink sink : draft.sinks()) {
      Insert insert = sink.insert();
      sinks.put(
          sink.name(),
          tables.sink(
              sink,
              !implied.columns().contains(sink.name()),
              choices.trustedKeys().contains(insert)));
      comments.attach(sinks, insert.table() == null ? null : insert.table().place());
      comments.attach(sinks, insert.place());
    }
    return spec.put("params", params.yaml())
        .put("functions", functions)
        .put("sources", sources)
        .put("views", views)
        .put("sinks", sinks);
  }

  private Node view(Draft.DraftView view) {
    Node.Mapping entry = TableWriter.described(Node.mapping(), view.target().description());
    view.body().write(entry, comments);
    return late.contains(view.name()) || view.dropsLateRows() ? entry.put("late", "drop") : entry;
  }
}
