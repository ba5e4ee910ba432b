package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.resolve.UserFunctions;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.commons.lang3.StringUtils;

/**
 * Has the compiler judge a draft, and mends what it objects to, until it has nothing more to say or
 * nothing more helps. So the import needs no rules of its own for late rows, types and keys.
 */
final class Repairs {
  /** What the compiler can find at a sink, although a view is the cause. */
  private static final Set<ProblemKind> OF_THE_QUERY =
      EnumSet.of(
          ProblemKind.CANNOT_PLAN,
          ProblemKind.NOT_IN_THIS_MODE,
          ProblemKind.UPDATES_INTO_APPEND_SINK);

  private static final Pattern NO_LOOKUP =
      Pattern.compile("cannot be looked up|Processing-time temporal join");

  private final Session session;
  private final UserFunctions functions;
  private final Choices choices = Choices.none();
  private final Drafting drafting;

  /** The views that need {@code late}, each with the compiler's reasons. */
  private final Map<String, String> late = new LinkedHashMap<>();

  private Draft draft;
  private Trial trial;

  Repairs(Session session, UserFunctions functions) {
    this.session = session;
    this.functions = functions;
    this.drafting = new Drafting(session, choices);
    this.draft = drafting.draft();
    this.trial = new Trial(writer().trial(), functions);
  }

  Draft draft() {
    return draft;
  }

  Trial trial() {
    return trial;
  }

  Choices choices() {
    return choices;
  }

  Map<String, String> late() {
    return late;
  }

  SpecWriter writer() {
    return new SpecWriter(session, draft, choices, late.keySet());
  }

  /** Returns the errors that remain, at their places in the script. */
  List<Problem> run() {
    while (mend()) {
      draft = drafting.draft();
      trial = new Trial(writer().trial(), functions);
    }
    return objections().stream().map(this::inScript).toList();
  }

  /** A stand-in cannot be looked up, which says nothing of the connector that it stands for. */
  private List<Trial.Objection> objections() {
    return trial.objections().stream()
        .filter(
            objection ->
                choices.standIns().isEmpty()
                    || !NO_LOOKUP.matcher(objection.problem().message()).find())
        .toList();
  }

  /** Small repairs come first, since an objection that they lift may be the cause of others. */
  private boolean mend() {
    if (any(this::mendEntry)) {
      return true;
    }
    List<SqlNode> culprits =
        objections().stream().flatMap(objection -> culprit(objection).stream()).toList();
    boolean isRedrafted = choices.keptAsSql().addAll(culprits) || any(this::leaveOut);
    if (isRedrafted) {
      late.clear();
    }
    return isRedrafted;
  }

  private boolean any(Predicate<Trial.Objection> repair) {
    boolean helps = false;
    for (Trial.Objection objection : objections()) {
      helps |= repair.test(objection);
    }
    return helps;
  }

  private boolean mendEntry(Trial.Objection objection) {
    Optional<Insert> insert = sink(objection).map(Draft.Sink::insert);
    if (objection.is(ProblemKind.LATE_ROWS)) {
      return view(objection).filter(view -> dropLateRows(view, objection.problem())).isPresent();
    } else if (objection.is(ProblemKind.TYPE_MISMATCH) && insert.isPresent()) {
      return trial.sinkColumn(objection).filter(choices.casts(insert.get())::add).isPresent();
    } else if (objection.is(ProblemKind.KEY_NOT_UNIQUE)) {
      return table(objection).filter(table -> !table.primaryKey().isEmpty()).isPresent()
          && insert.filter(choices.trustedKeys()::add).isPresent();
    }
    // The user has to add a dependency, or give a param its value. The rest can be checked now.
    return table(objection)
        .filter(
            table ->
                objection.is(ProblemKind.MISSING_DEPENDENCY)
                    || (objection.is(ProblemKind.BAD_OPTION) && hasPlaceholder(table)))
        .filter(choices.standIns()::add)
        .isPresent();
  }

  private boolean hasPlaceholder(Table table) {
    return table.options().values().stream()
        .flatMap(value -> Secrets.PARAM.matcher(value).results())
        .anyMatch(param -> !session.secrets().isSecret(param.group(1)));
  }

  /** A step that has lost sight of the watermark needs the key on the view with the window. */
  private boolean dropLateRows(Draft.DraftView view, Problem reason) {
    if (!reason.hint().contains("'window'")) {
      boolean isNew = !late.containsKey(view.name());
      late.merge(view.name(), reason.message(), String::concat);
      return isNew;
    }
    boolean helps = false;
    for (Draft.DraftView earlier : draft.views().subList(0, draft.views().indexOf(view))) {
      if (earlier.body() instanceof Steps steps && steps.has(Steps.Key.WINDOW)) {
        helps |= late.putIfAbsent(earlier.name(), reason.message()) == null;
      }
    }
    return helps;
  }

  /** The innermost query around an objection that still has keys. */
  private Optional<SqlNode> culprit(Trial.Objection objection) {
    return view(objection)
        .or(
            () ->
                sink(objection)
                    .filter(sink -> OF_THE_QUERY.contains(objection.problem().kind()))
                    .flatMap(sink -> draft.view(sink.from())))
        .flatMap(
            view ->
                view.target().origins().stream()
                    .filter(origin -> !choices.keptAsSql().contains(origin))
                    .findFirst());
  }

  /** Flink never plans a view that nothing reads, so its faults are none of the script's. */
  private boolean leaveOut(Trial.Objection objection) {
    return view(objection)
        .map(Draft.DraftView::name)
        .or(() -> source(objection).map(draft.sources()::get))
        .map(draft.unread()::get)
        .filter(view -> choices.leftOut().putIfAbsent(view, objection.problem().message()) == null)
        .isPresent();
  }

  private Problem inScript(Trial.Objection objection) {
    Problem problem = objection.problem();
    String key = StringUtils.substringBefore(objection.line(), ":");
    String marked = problem.location().text();
    Location place =
        table(objection)
            .flatMap(
                table ->
                    Stream.of(marked, key).flatMap(name -> table.find(name).stream()).findFirst())
            .or(() -> source(objection).map(Table::place))
            .or(() -> view(objection).map(view -> view.target().place()))
            .or(() -> sink(objection).map(sink -> sink.insert().place()))
            .or(
                () ->
                    entry(objection, "functions", session.functions())
                        .map(Session.UserFunction::place))
            .or(() -> session.settings().placeOf(objection.line()))
            .orElse(session.script().file().start());
    return problem
        .kind()
        .at(place, problem.message())
        .hint(problem.hint().replaceAll(", at draft\\.yaml:\\d+:\\d+", ""));
  }

  private Optional<Table> source(Trial.Objection objection) {
    return entry(objection, "sources", draft.sources().keySet());
  }

  private Optional<Draft.DraftView> view(Trial.Objection objection) {
    return entry(objection, "views", draft.views());
  }

  private Optional<Draft.Sink> sink(Trial.Objection objection) {
    return entry(objection, "sinks", draft.sinks());
  }

  private Optional<Table> table(Trial.Objection objection) {
    return source(objection).or(() -> sink(objection).map(sink -> sink.insert().table()));
  }

  private static <T> Optional<T> entry(
      Trial.Objection objection, String section, Collection<T> entries) {
    return objection.section().equals(section)
        ? entries.stream().skip(objection.entry()).findFirst()
        : Optional.empty();
  }
}
