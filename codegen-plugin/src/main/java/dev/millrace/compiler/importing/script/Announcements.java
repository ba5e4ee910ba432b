package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says, at the script's lines, where the spec differs from it and what it leaves out. */
final class Announcements {
  /** The words that bring in an instant, or the clock. */
  private static final String NEED_A_ZONE =
      "(TO_)?TIMESTAMP_LTZ|ZONE|PROCTIME|NOW|CURRENT_(DATE|TIME|TIMESTAMP|ROW_TIMESTAMP)"
          + "|LOCALTIME(STAMP)?|FROM_UNIXTIME|UNIX_TIMESTAMP";

  private final Session session;
  private final Repairs repairs;
  private final Draft draft;
  private final Problems problems;
  private final Set<Definition> used = new HashSet<>();

  Announcements(Session session, Repairs repairs, Problems problems) {
    this.session = session;
    this.repairs = repairs;
    this.draft = repairs.draft();
    this.problems = problems;
    used.addAll(draft.sources().keySet());
    used.addAll(draft.unread().values());
    draft.unread().values().forEach(view -> used.addAll(view.query().reads()));
    for (Insert insert : session.inserts()) {
      used.addAll(insert.query().reads());
      Optional.ofNullable(insert.table()).ifPresent(used::add);
    }
  }

  /** Returns the places of what is left out. */
  List<Location> make() {
    draft.differences().forEach(problems::add);
    List<Query> queries =
        Stream.concat(
                session.inserts().stream().map(Insert::query),
                session.catalog().views().stream().filter(used::contains).map(View::query))
            .toList();
    queries.forEach(
        query ->
            Differences.in(query.node(), query.types(), session.script()).forEach(problems::add));
    for (Table table : draft.sources().keySet()) {
      table.declaration().differences().forEach(problems::add);
      new Endpoint(table, false).differences().forEach(problems::add);
      if (session.settings().isBatch() && !table.schema().getWatermarkSpecs().isEmpty()) {
        differs(
            session.script().find("WATERMARK", table.place()).orElse(table.place()),
            "a row whose event time is NULL stops the job, in batch mode too",
            "without its 'watermark', the source lets such rows pass");
      }
    }
    session.inserts().forEach(this::insert);
    for (Draft.DraftView view : draft.views()) {
      if (repairs.late().containsKey(view.name()) || view.dropsLateRows()) {
        late(view, repairs.late().getOrDefault(view.name(), ""));
      }
    }
    defaults();
    List<Definition> all = new ArrayList<>(session.catalog().tables());
    all.addAll(session.catalog().views());
    queries.forEach(query -> all.addAll(query.ownViews()));
    Set<Location> places = used.stream().map(Definition::place).collect(Collectors.toSet());
    List<Definition> leftOut =
        all.stream().filter(defined -> !places.contains(defined.place())).toList();
    leftOut.forEach(this::leftOut);
    return leftOut.stream().map(Definition::place).toList();
  }

  private void insert(Insert insert) {
    Table table = insert.table();
    if (table == null) {
      return;
    }
    new Endpoint(table, true).differences().forEach(problems::add);
    Set<String> casts = new TreeSet<>(repairs.choices().casts(insert));
    if (!casts.isEmpty()) {
      differs(
          insert.place(),
          "a value that does not fit the table's type for '%s' stops the job"
              .formatted(String.join("', '", casts)),
          "the view has a CAST for it");
    }
    if (repairs.choices().trustedKeys().contains(insert)) {
      problems.add(
          ProblemKind.IMPORT_CHOICE
              .at(
                  insert.place(),
                  "the rows are not known to be unique by %s, so the sink has 'trust-key'"
                      .formatted(table.primaryKey()))
              .hint("if they are not, rows overwrite or delete each other, as they do in Flink"));
    }
    if (insert.overwrites()) {
      differs(
          insert.place(),
          "only files that this sink wrote are replaced, and any other stops the job",
          "remove the script's own output once");
    }
  }

  private void late(Draft.DraftView view, String reasons) {
    Location place = view.target().place();
    String hint = "'late: reject' sends late rows to 'rejects'";
    boolean isSame =
        view.body() instanceof Steps steps
            && !steps.hasOverlappingWindows()
            && !reasons.matches(".*(interval|temporal) join.*");
    if (isSame) {
      problems.add(
          ProblemKind.IMPORT_CHOICE
              .at(place, "late rows are dropped, as in Flink, and counted")
              .hint(hint));
    } else {
      differs(
          place,
          "late rows are dropped and counted, also those that Flink could still use in part",
          hint);
    }
  }

  private void defaults() {
    Settings settings = session.settings();
    Script script = session.script();
    if (!settings.hasTimeZone()) {
      script
          .find(NEED_A_ZONE, new Location(script.file(), 0, script.file().text().length()))
          .ifPresent(
              word ->
                  differs(
                      word,
                      "the time zone is UTC, where Flink takes the machine's",
                      "for another, give the spec a 'time-zone'"));
    }
    if (settings.isBatch()) {
      return;
    }
    draft.views().stream()
        .filter(
            view ->
                !settings.setsMiniBatches()
                    && view.body() instanceof Steps steps
                    && steps.hasRunningTotals())
        .findFirst()
        .ifPresent(
            view ->
                problems.add(
                    ProblemKind.IMPORT_CHOICE
                        .at(
                            view.target().place(),
                            "an aggregate's changes are merged for up to 200ms, with the same final rows")
                        .hint("'max-delay: 0s' emits every change")));
    if (!settings.hasCheckpoints() && draft.keepsRows()) {
      problems.add(
          ProblemKind.IMPORT_CHOICE
              .at(
                  script.at(session.inserts().get(0).query().node()),
                  "the script sets no checkpoints, and the spec takes one every 10s")
              .hint("'checkpoint' changes that"));
    }
  }

  private void leftOut(Definition definition) {
    String reason = definition instanceof View view ? repairs.choices().leftOut().get(view) : null;
    problems.add(
        ProblemKind.IMPORT_CHOICE
            .at(
                definition.place(),
                "no statement reads or writes '" + definition.name() + "', so it is left out")
            .hint(reason == null ? "" : "it would not build: " + reason));
  }

  private void differs(Location place, String message, String hint) {
    problems.add(ProblemKind.IMPORT_DIFFERS.at(place, message).hint(hint));
  }
}
