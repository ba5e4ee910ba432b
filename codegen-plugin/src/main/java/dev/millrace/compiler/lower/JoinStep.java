package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.ExpressionCompiler;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.runtime.Column;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import org.jspecify.annotations.Nullable;

/** One entry of {@code join}. */
final class JoinStep {
  /** The name under which a step in SQL reads the joined table. */
  static final String RIGHT = "joined";

  private final Flow flow;
  private final JoinSpec join;
  private final Location location;
  private final LoweredRelation relation;
  private final Input.Access access;
  private Code right;
  private Scope rightScope;

  private JoinStep(Flow flow, JoinSpec join) {
    this.flow = flow;
    this.join = join;
    this.location = join.with().location();
    this.relation = flow.context().relation(join.with());
    this.access = access(flow, join, relation);
    String alias = join.qualifier().value();
    if (flow.scope().qualifiers().contains(alias)) {
      throw ProblemKind.NAME_CLASH
          .at(join.qualifier().location(), "this view already has a relation named '" + alias + "'")
          .hint("give this one another name with 'as'")
          .abandon();
    }
    Set<String> taken = new HashSet<>(flow.scope().table().getResolvedSchema().getColumnNames());
    List<Field> fields = relation.fieldsAs(alias);
    List<Code> clashing =
        fields.stream()
            .filter(field -> taken.contains(field.name()))
            .map(Field::reference)
            .toList();
    Code input = flow.take(relation, access);
    this.right =
        flow.variable(
            alias + " table",
            clashing.isEmpty() ? input.call("table") : input.call("aliased", alias, clashing),
            location);
    this.rightScope =
        new Scope(
            alias,
            flow.evaluate(right, location),
            fields.stream()
                .map(field -> taken.contains(field.name()) ? aliased(field, alias) : field)
                .toList());
  }

  /**
   * Adds the join.
   *
   * @param where the view's own, which may hold the bounds of an interval join
   */
  static void apply(Flow flow, JoinSpec join, @Nullable Text where) {
    new JoinStep(flow, join).lower(where);
  }

  private static Input.Access access(Flow flow, JoinSpec join, LoweredRelation relation) {
    if (join.isLookup() && relation.is(LoweredRelation.Flag.LOOKUP)) {
      return Input.Access.LOOKUP;
    }
    boolean needsHistory = join.asOf() != null && !join.isLookup() && !flow.isStreaming();
    return needsHistory && relation.facts().versions() != null
        ? Input.Access.VERSIONS
        : Input.Access.ROWS;
  }

  private static Field aliased(Field field, String alias) {
    return new Field(
        field.name(),
        alias,
        Column.qualified(alias, field.name()),
        field.reference().call("of", alias),
        field.origins(),
        field.traits());
  }

  private void lower(@Nullable Text where) {
    Scope both = both();
    Optional<Expr> on =
        Optional.ofNullable(join.on())
            .flatMap(
                text -> flow.problems().attempt(() -> flow.expressions().condition(text, both)));
    if (join.on() != null && on.isEmpty()) {
      // The columns are known all the same, so the later keys can still be checked.
      if (!filtersOnly()) {
        flow.apply(location, RIGHT, table -> table.call("join", right), both.fields());
      }
    } else if (join.asOf() != null) {
      flow.filtersBy(on.orElseThrow());
      asOf(join.asOf(), on.get());
    } else {
      on.ifPresent(flow::filtersBy);
      regular(on, where);
    }
    if (!filtersOnly()) {
      flow.label(both.label());
    }
  }

  private void regular(Optional<Expr> on, @Nullable Text where) {
    boolean inWindows = on.isPresent() && screenWindows(on.get());
    boolean inInterval = !inWindows && !filtersOnly() && screenInterval(on, where);
    Duration lifetime = flow.isStreaming() ? join.stateTtl() : null;
    if (lifetime != null && flow.scope().qualifiers().size() > 1) {
      flow.finishSteps(location);
    }
    List<Code> inputs = lifetime == null ? List.of() : List.of(flow.variable(), right);
    if (!inWindows && !inInterval) {
      flow.retag(field -> field.untimed());
      rightScope = withFields(rightScope, field -> field.untimed());
      if (lifetime == null) {
        flow.grows(location, "join");
      }
      if (!Set.of(JoinSpec.Type.INNER, JoinSpec.Type.CROSS, JoinSpec.Type.SEMI)
          .contains(join.type())) {
        flow.updates(location, typeName().toLowerCase(Locale.ROOT) + " join");
      }
    }
    // A time that may be NULL is no event time.
    if (padsLeft()) {
      flow.retag(field -> field.without(Trait.EVENT_TIME));
    }
    rightScope =
        padsRight() ? withFields(rightScope, field -> field.without(Trait.EVENT_TIME)) : rightScope;
    if (filtersOnly()) {
      sql(
          new SemiJoins(flow, on.orElseThrow(), rightScope, inWindows).sql(join.type(), relation),
          flow.scope().fields());
    } else {
      List<Field> padded =
          Stream.concat(
                  padsLeft() ? flow.scope().fields().stream() : Stream.empty(),
                  padsRight() ? rightScope.fields().stream() : Stream.empty())
              .toList();
      join(on);
      forgetBounds(padded.stream().filter(field -> field.is(Trait.WINDOW_BOUND)).toList());
    }
    if (lifetime != null) {
      flow.expire(lifetime, inputs);
    }
  }

  /**
   * Bounds that may be NULL are no window's, which Flink 2.2.1 sees only once they are computed.
   */
  private void forgetBounds(List<Field> padded) {
    if (!padded.isEmpty()) {
      List<Code> computed =
          padded.stream()
              .map(
                  field ->
                      Code.expressions("call", "or_null", field.reference())
                          .call("as", field.physical()))
              .toList();
      flow.apply(location, RIGHT, table -> table.call("addOrReplaceColumns", computed));
      flow.retag(field -> padded.contains(field) ? field.untimed() : field);
    }
  }

  private void join(Optional<Expr> on) {
    Scope both = both();
    if (on.isEmpty()) {
      flow.apply(location, RIGHT, table -> table.call("join", right), both.fields());
      return;
    }
    Code condition = flow.translate(on.get(), both);
    String method =
        join.type() == JoinSpec.Type.INNER
            ? "join"
            : typeName().toLowerCase(Locale.ROOT) + "OuterJoin";
    UnaryOperator<Code> call = table -> table.call(method, right, condition);
    // The Table API takes a type or SQL in a join's condition, but then cannot plan it.
    boolean isPlain =
        condition
            .walk()
            .noneMatch(
                part ->
                    part instanceof Code.SqlText
                        || (part instanceof Code.StaticCall type
                            && type.owner() == DataTypes.class));
    if (isPlain && !padsRequiredColumn() && flow.accepts(call)) {
      flow.apply(location, RIGHT, call, both.fields());
    } else if (join.type() == JoinSpec.Type.INNER) {
      // The Table API wants two plain columns to be equal. The planner makes this a join condition.
      flow.apply(
          location,
          RIGHT,
          table -> table.call("join", right).call("where", condition),
          both.fields());
    } else {
      sql(
          "SELECT * FROM %s\n%s JOIN %s ON %s"
              .formatted(Flow.INPUT, typeName(), RIGHT, on.get().sql()),
          both.fields());
    }
  }

  /** The Table API of Flink 2.2.1 keeps NOT NULL on the side that an outer join pads with NULL. */
  private boolean padsRequiredColumn() {
    return (padsRight() && hasRequiredColumn(rightScope))
        || (padsLeft() && hasRequiredColumn(flow.scope()));
  }

  private boolean padsLeft() {
    return join.type() == JoinSpec.Type.RIGHT || join.type() == JoinSpec.Type.FULL;
  }

  private boolean padsRight() {
    return join.type() == JoinSpec.Type.LEFT || join.type() == JoinSpec.Type.FULL;
  }

  private static boolean hasRequiredColumn(Scope scope) {
    return scope.table().getResolvedSchema().getColumnDataTypes().stream()
        .anyMatch(type -> !type.getLogicalType().isNullable());
  }

  /** A window join has both bounds of each side in its condition. */
  private boolean screenWindows(Expr on) {
    List<Field> bounds = readBy(on, rightScope, Trait.WINDOW_BOUND);
    if (bounds.size() < 2
        || !Lateness.beforeStepPerWindow(
            flow, readBy(on, flow.scope(), Trait.WINDOW_BOUND), location, "window join")) {
      return false;
    }
    if (flow.isStreaming() && !bounds.get(0).is(Trait.PUNCTUAL)) {
      Field time = Lateness.timeBeside(rightScope, location, "window join");
      screenRight(Lateness.inClosedWindow(time, bounds), time, "window join");
    }
    UnaryOperator<Field> closed =
        field ->
            field.is(Trait.WINDOW_BOUND)
                ? field.with(Trait.PUNCTUAL)
                : field.without(Trait.EVENT_TIME);
    flow.retag(closed);
    rightScope = withFields(rightScope, closed);
    return true;
  }

  /** An interval join bounds one side's time by the other's, from below and from above. */
  private boolean screenInterval(Optional<Expr> on, @Nullable Text where) {
    List<Expr> conditions = new ArrayList<>(on.stream().toList());
    if (where != null
        && (join.type() == JoinSpec.Type.INNER || join.type() == JoinSpec.Type.CROSS)
        && !rightScope.with(Trait.EVENT_TIME).isEmpty()) {
      // It may name columns of later joins. If it is wrong, that is reported when its turn comes.
      Problems unreported = new Problems();
      unreported
          .attempt(
              () ->
                  new ExpressionCompiler(relation.id(), flow.context().vocabulary(), unreported)
                      .condition(where, both()))
          .ifPresent(conditions::add);
    }
    for (Field left : flow.scope().with(Trait.EVENT_TIME)) {
      for (Field time : rightScope.with(Trait.EVENT_TIME)) {
        if (TimeBounds.enclose(conditions, left, time)) {
          Lateness.beforeOrderedStep(flow, left, location, "interval join");
          if (Lateness.threatens(flow, time)) {
            screenRight(Lateness.behindWatermark(time), time, "interval join");
            rightScope =
                withFields(
                    rightScope, field -> field.equals(time) ? field.with(Trait.PUNCTUAL) : field);
          }
          return true;
        }
      }
    }
    return false;
  }

  private void screenRight(Code rule, Field time, String step) {
    flow.variable();
    right =
        flow.variable(
            rightScope.label() + " on time",
            Lateness.screening(flow, rightScope, rule, time, location, step).apply(right),
            location);
  }

  private void asOf(Text asOf, Expr on) {
    if (access == Input.Access.LOOKUP) {
      new AsOfJoin(flow, join, right, rightScope, on).lookUp();
    } else if (!join.isLookup()) {
      new AsOfJoin(flow, join, right, rightScope, on).temporal(asOf);
    } else if (flow.isStreaming() && !relation.is(LoweredRelation.Flag.BROKEN)) {
      throw ProblemKind.BAD_JOIN
          .at(asOf.location(), "the rows of '" + relation.id() + "' cannot be looked up")
          .hint(
              "that takes a source whose connector can, such as jdbc, in every environment, without 'checks' or 'watermark',\n"
                  + "or a view that only selects from one; put a filter in 'on'. Without 'as-of' this is a regular join")
          .abandon();
    } else {
      // A batch job sees one state of the table, so scanning it gives what looking it up would.
      join(Optional.of(on));
    }
  }

  private void sql(String text, List<Field> fields) {
    flow.sql(location, RIGHT, text, Map.of(RIGHT, right), fields);
  }

  private Scope both() {
    Scope left = flow.scope();
    Table pairs =
        FlinkErrors.guard(
            () -> left.table().join(rightScope.table()),
            failure -> ProblemKind.NAME_CLASH.at(location, FlinkErrors.brief(failure)));
    return new Scope(
        left.label() + " or " + rightScope.label(),
        pairs,
        Stream.concat(left.fields().stream(), rightScope.fields().stream()).toList());
  }

  private boolean filtersOnly() {
    return join.type() == JoinSpec.Type.SEMI || join.type() == JoinSpec.Type.ANTI;
  }

  private String typeName() {
    return join.type().name();
  }

  private static List<Field> readBy(Expr expr, Scope side, Trait trait) {
    return side.with(trait).stream()
        .filter(field -> expr.reads().containsKey(field.physical()))
        .toList();
  }

  private static Scope withFields(Scope scope, UnaryOperator<Field> change) {
    return new Scope(scope.label(), scope.table(), scope.fields().stream().map(change).toList());
  }
}
