package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.Column;

/** Lifts all of a script's inserts, and the views that none of them reads. */
final class Drafting {
  private final Session session;
  private final Choices choices;
  private final Set<String> reserved = new HashSet<>();

  Drafting(Session session, Choices choices) {
    this.session = session;
    this.choices = choices;
    session.catalog().views().forEach(view -> reserved.add(view.name()));
    Stream.concat(
            session.inserts().stream().map(Insert::query),
            session.catalog().views().stream().map(View::query))
        .flatMap(query -> query.reads().stream())
        .filter(Table.class::isInstance)
        .forEach(table -> reserved.add(table.name()));
  }

  /** Starts over whenever a query turns out to need SQL, since its parts may have views by then. */
  Draft draft() {
    while (true) {
      Draft draft = new Draft(reserved);
      Lifter lifter = new Lifter(session, draft, choices.keptAsSql());
      if (session.inserts().stream()
              .allMatch(insert -> tried(lifter, insert.place(), () -> add(insert, lifter)))
          && session.catalog().views().stream()
              .allMatch(view -> tried(lifter, view.place(), () -> addUnread(view, lifter)))) {
        return draft;
      }
    }
  }

  private static boolean tried(Lifter lifter, Location place, Runnable work) {
    try {
      work.run();
      return true;
    } catch (Unliftable unliftable) {
      if (!lifter.mustStartOver()) {
        throw Refusals.ofFlink(lifter.session().script(), place, unliftable).abandon();
      }
      return false;
    }
  }

  private void addUnread(View view, Lifter lifter) {
    if (!lifter.has(view)
        && !choices.leftOut().containsKey(view)
        && Collections.disjoint(view.query().reads(), choices.leftOut().keySet())) {
      Draft draft = lifter.draft();
      Set<String> before = draft.names();
      lifter.relation(view);
      draft.names().stream()
          .filter(name -> !before.contains(name))
          .forEach(name -> draft.unread().put(name, view));
    }
  }

  private void add(Insert insert, Lifter lifter) {
    Draft draft = lifter.draft();
    String name = draft.sinkName(insert);
    Target target =
        new Target(name, Target.Role.RESULT, insert.filled(), "", insert.place(), List.of());
    Relation rows = lifter.lift(insert.query(), insert.query().node(), target);
    Table table = insert.table();
    Set<String> casts = choices.casts(insert);
    if (table == null || (casts.isEmpty() && insert.constants().isEmpty())) {
      draft.addSink(name, rows.name(), insert);
      return;
    }
    Optional<Steps> own =
        draft
            .view(rows.name())
            .filter(
                view ->
                    view.target().role() == Target.Role.RESULT
                        && view.target().place().equals(insert.place()))
            .flatMap(
                view ->
                    view.body() instanceof Steps steps && steps.endsInSelect()
                        ? Optional.of(steps)
                        : Optional.empty());
    Steps steps =
        own.orElseGet(
            () ->
                Steps.selecting(
                    rows.name(), rows.names(), rows.names().stream().map(Item::of).toList()));
    for (Column column : table.persisted()) {
      if (casts.contains(column.getName())) {
        steps.cast(column.getName(), column.getDataType().getLogicalType());
      }
    }
    insert.constants().forEach((column, value) -> steps.add(new Item(column, value, null, null)));
    Target written = draft.view(target.name()).isPresent() ? target.step("written") : target;
    draft.addSink(name, own.isPresent() ? rows.name() : draft.add(written, steps), insert);
  }
}
