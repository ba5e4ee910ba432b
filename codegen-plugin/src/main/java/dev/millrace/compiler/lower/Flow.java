package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.expression.ApiTranslator;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.ExpressionCompiler;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.lower.LoweredRelation.Flag;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.runtime.Column;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.Screen;
import dev.millrace.runtime.Sql;
import dev.millrace.runtime.StateTtl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.flink.table.api.Table;
import org.jspecify.annotations.Nullable;

/** One view while it is lowered: its code so far, and the real table which that code gives. */
final class Flow {
  /** The name under which a step in SQL reads the table so far. */
  static final String INPUT = "previous";

  private static final Code.Variable CURRENT = new Code.Variable("\0current");

  private final ViewSpec view;
  private final Context context;
  private final ExpressionCompiler expressions;
  private final Interpreter interpreter;
  private final Map<Input, Method.Local> parameters = new LinkedHashMap<>();
  private final List<Input> uses = new ArrayList<>();
  private final List<Method.Statement> statements = new ArrayList<>();
  private final Set<String> variableNames = new HashSet<>();
  private final Set<Field.Origin> alwaysReads = new HashSet<>();
  private final Set<Flag> flags = EnumSet.noneOf(Flag.class);
  private final List<Code> lifetimes = new ArrayList<>();

  private @Nullable Scope scope;
  private Code code = CURRENT;
  private String lastStep = "input";
  private Code.@Nullable Variable screen;
  private @Nullable At<String> updating;
  private @Nullable At<String> growing;

  Flow(ViewSpec view, Context context) {
    this.view = view;
    this.context = context;
    this.expressions =
        new ExpressionCompiler(view.name().value(), context.vocabulary(), context.problems());
    this.interpreter = context.interpreter();
  }

  ViewSpec view() {
    return view;
  }

  Context context() {
    return context;
  }

  Problems problems() {
    return context.problems();
  }

  ExpressionCompiler expressions() {
    return expressions;
  }

  boolean isStreaming() {
    return context.isStreaming();
  }

  boolean is(Flag flag) {
    return flags.contains(flag);
  }

  void set(Flag flag) {
    flags.add(flag);
  }

  Scope scope() {
    return requireNonNull(scope);
  }

  /** Makes a relation a parameter of the view's method. */
  Code take(LoweredRelation relation, Input.Access access) {
    Input input = new Input(relation.id(), access);
    uses.add(input);
    Stream.of(Flag.BROKEN, Flag.UNBOUNDED, Flag.CHANGE_DATA, Flag.NUMBERED)
        .filter(relation::is)
        .filter(flag -> flag == Flag.BROKEN || access != Input.Access.LOOKUP)
        .forEach(flags::add);
    Method.Local local =
        parameters.computeIfAbsent(
            input, unused -> Method.Local.ofRelation(fresh(relation.id()), relation.id()));
    interpreter.set(local.variable(), relation.relation());
    return local.variable();
  }

  /** Goes on from a table that the steps so far have no part in. */
  void start(
      Location location,
      String step,
      String label,
      Code table,
      Function<Table, List<Field>> fields) {
    // The same table again keeps its plan, which its readers will ask for.
    Table value = table.equals(code) ? scope().table() : evaluate(table, location);
    code = table;
    lastStep = step;
    scope = new Scope(label, value, fields.apply(value), scope == null ? Map.of() : scope.gone());
  }

  /** Adds a step, after which these columns can be named. */
  void apply(Location location, String step, UnaryOperator<Code> call, List<Field> fields) {
    Table value = preview(location, call);
    code = call.apply(code);
    lastStep = step;
    scope = new Scope(scope().label(), value, scope().fields(), scope().gone());
    show(fields);
  }

  /** Adds a step that leaves the columns as they are. */
  void apply(Location location, String step, UnaryOperator<Code> call) {
    apply(location, step, call, scope().fields());
  }

  /** The table that a step would give, without adding the step. */
  Table preview(Location location, UnaryOperator<Code> call) {
    interpreter.set(CURRENT, scope().table());
    return evaluate(call.apply(CURRENT), location);
  }

  /** Whether the Table API takes a step. */
  boolean accepts(UnaryOperator<Code> call) {
    return attempt(scope().table(), call).isPresent();
  }

  /** Adds a step in SQL, which reads the table so far as {@link #INPUT}. */
  void sql(
      Location location, String step, String text, Map<String, Code> others, List<Field> fields) {
    Code query =
        Code.of(Sql.class, "query", new Code.SqlText(text)).call("with", INPUT, variable());
    for (Map.Entry<String, Code> other : others.entrySet()) {
      query = query.call("with", other.getKey(), other.getValue());
    }
    Code table = query.call("table");
    apply(location, step, unused -> table, fields);
  }

  /** Changes which columns can be named, and not the table. */
  void show(List<Field> fields) {
    Map<String, String> gone = new HashMap<>(scope().gone());
    scope()
        .fields()
        .forEach(
            field ->
                gone.put(
                    field.name(),
                    "keys apply in a fixed order, and an earlier one ('group-by', 'select' or 'except') has left this column out"));
    scope = new Scope(scope().label(), scope().table(), fields, gone);
  }

  /** Notes the columns that the next step makes, which its own expressions cannot name yet. */
  void announce(List<Text> names) {
    scope =
        scope()
            .without(
                names,
                "the items of one 'select' cannot name each other; repeat the expression, or use a second view");
  }

  /** Has the view's inputs computed once, although a step reads the table so far twice. */
  void readsInputsAgain() {
    uses.addAll(List.copyOf(uses));
  }

  void label(String label) {
    scope = new Scope(label, scope().table(), scope().fields(), scope().gone());
  }

  /** Changes what is known of each column. */
  void retag(UnaryOperator<Field> change) {
    show(scope().fields().stream().map(change).toList());
  }

  /** The table so far, in a form that can be named more than once. */
  Code variable() {
    if (!isSimple(code)) {
      code = assign(lastStep, Table.class, code, scope().table());
    }
    return code;
  }

  /** Another table, in a form that can be named more than once. */
  Code variable(String name, Code table, Location location) {
    return isSimple(table) ? table : assign(name, Table.class, table, evaluate(table, location));
  }

  Table evaluate(Code table, Location location) {
    return FlinkErrors.guard(
        () -> interpreter.evaluate(table, Table.class),
        failure ->
            ProblemKind.CANNOT_PLAN.at(
                location, "Flink refuses this: " + FlinkErrors.brief(failure)));
  }

  /** An expression over the table so far, which decides what rows the view has. */
  Code decisive(Expr expr) {
    reads(expr.origins());
    return translate(expr, scope());
  }

  /** Notes a condition that rows are filtered or joined by. */
  void filtersBy(Expr condition) {
    reads(condition.origins());
    if (condition.canStop()) {
      flags.add(Flag.FALLIBLE_CONDITION);
    }
  }

  Code translate(Expr expr, Scope over) {
    return ApiTranslator.translate(
        expr, context.vocabulary(), probe(over.table(), UnaryOperator.identity()));
  }

  /** Finds types by selecting from a table, or from its groups. */
  ApiTranslator.Probe probe(Table table, UnaryOperator<Code> before) {
    return probe(interpreter, table, before);
  }

  static ApiTranslator.Probe probe(
      Interpreter interpreter, Table table, UnaryOperator<Code> before) {
    return expression ->
        attempt(interpreter, table, current -> before.apply(current).call("select", expression))
            .map(result -> result.getResolvedSchema().getColumnDataTypes())
            .filter(types -> types.size() == 1)
            .map(types -> types.get(0).getLogicalType());
  }

  /** Notes columns of the inputs that the view cannot do without. */
  void reads(Collection<Field.Origin> origins) {
    alwaysReads.addAll(origins);
  }

  void readsAll(Collection<Field> fields) {
    fields.forEach(field -> reads(field.origins()));
  }

  /** Notes a step that changes rows after it has emitted them, in streaming mode. */
  void updates(Location location, String step) {
    updating = updating != null ? updating : new At<>(step, location);
  }

  /** Notes a step whose state grows with its input, in streaming mode. */
  void grows(Location location, String step) {
    growing = growing != null ? growing : new At<>(step, location);
  }

  Optional<At<String>> growing() {
    return Optional.ofNullable(growing);
  }

  /** Gives a lifetime to the state between these tables and the table so far. */
  void expire(Duration lifetime, List<Code> inputs) {
    finishSteps(view.name().location());
    lifetimes.add(Code.of(StateTtl.class, "of", Code.duration(lifetime), variable(), inputs));
  }

  /** Keeps the optimizer from moving later steps in among those so far, or merging them. */
  void finishSteps(Location location) {
    TimeColumns.makePlain(this, location);
    readsAll(scope().fields());
    Code steps = variable();
    Code screen = screen();
    apply(location, "finished", unused -> screen.call("finished", steps));
  }

  /** An input of a view whose state expires. */
  Code onlyForThisView(Code table) {
    return Code.of(StateTtl.class, "onlyFor", view.name().value(), table);
  }

  Stream<LoweredRelation> inputs() {
    return parameters.keySet().stream()
        .map(input -> requireNonNull(context.relations().get(input.relation())));
  }

  /** The tables of all the view's scanned inputs. */
  List<Code> inputTables() {
    return parameters.entrySet().stream()
        .filter(input -> input.getKey().access() != Input.Access.LOOKUP)
        .map(input -> input.getValue().variable().call("table"))
        .toList();
  }

  /** The view's one {@link Screen}. */
  Code screen() {
    if (screen == null) {
      flags.add(Flag.TRACKED);
      Code created = Code.of(Screen.class, "of", view.name().value());
      screen = assign("screen", Screen.class, created, interpreter.evaluate(created));
    }
    return screen;
  }

  /** Ends the view. Its table must have exactly the columns that can be named. */
  LoweredRelation finish(String methodName, List<String> key, @Nullable Method versions) {
    String name = view.name().value();
    List<Column<?>> columns = new ArrayList<>();
    scope()
        .fields()
        .forEach(
            field ->
                columns.add(
                    context.column(
                        new Text(field.name(), view.name().location()), scope().typeOf(field))));
    RelationType<?> type = context.declare(name, columns);
    lastStep = "table";
    Code result = Code.of(Relation.class, "of", new Code.TypeOf(name), variable());
    result = screen == null ? result : result.call("screenedBy", screen);
    result = lifetimes.isEmpty() ? result : result.call("expiring", lifetimes);
    List<Method.Local> locals =
        parameters.isEmpty() ? List.of(Method.Local.JOB) : List.copyOf(parameters.values());
    Code environment =
        locals.get(0).variable().call(parameters.isEmpty() ? "tables" : "environment");
    List<Method.Statement> all =
        new ArrayList<>(
            context.prelude(new Method(methodName, locals, statements, result), environment));
    all.addAll(statements);
    return new LoweredRelation(
        view.name(),
        "View",
        view.description(),
        Relation.of(type, scope().table()),
        scope().fields(),
        Map.of(),
        new Method(methodName, locals, all, result),
        List.copyOf(uses),
        Set.copyOf(alwaysReads),
        new LoweredRelation.Facts(Set.copyOf(flags), key, versions, updating));
  }

  /** The job, for a view that reads no relation. */
  Code job() {
    interpreter.set(Code.Variable.JOB, context.job());
    return Code.Variable.JOB;
  }

  private Optional<Table> attempt(Table table, UnaryOperator<Code> call) {
    return attempt(interpreter, table, call);
  }

  private static Optional<Table> attempt(
      Interpreter interpreter, Table table, UnaryOperator<Code> call) {
    interpreter.set(CURRENT, table);
    try {
      return Optional.of(interpreter.evaluate(call.apply(CURRENT), Table.class));
    } catch (RuntimeException refused) {
      return Optional.empty();
    }
  }

  private Code.Variable assign(String name, Class<?> type, Code value, Object evaluated) {
    Code.Variable variable = new Code.Variable(fresh(name));
    statements.add(new Method.Statement(new Method.Local(variable, type, null), value));
    interpreter.set(variable, evaluated);
    return variable;
  }

  private String fresh(String name) {
    String unique = name;
    for (int number = 2; !variableNames.add(unique); number++) {
      unique = name + " " + number;
    }
    return unique;
  }

  private static boolean isSimple(Code code) {
    return code instanceof Code.Variable
        || (code instanceof Code.Call call
            && call.method().equals("table")
            && call.target() instanceof Code.Variable);
  }
}
