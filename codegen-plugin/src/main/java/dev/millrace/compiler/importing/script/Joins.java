package dev.millrace.compiler.importing.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.sql.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The {@code join} key of one view. */
final class Joins {
  /**
   * A table of the query.
   *
   * @param period the time in its {@code FOR SYSTEM_TIME AS OF}
   */
  record Side(
      Relation relation, String qualifier, List<Scope.Field> fields, @Nullable SqlNode period) {
    Optional<String> alias() {
      return Optional.of(qualifier).filter(alias -> !alias.equals(relation.name()));
    }
  }

  /**
   * An entry.
   *
   * @param takesWhere whether it has no condition, and can take those of {@code WHERE}
   */
  private record Entry(Side side, String type, List<String> on, boolean takesWhere) {}

  private final Lifter lifter;
  private final Scope scope;

  private final List<Entry> entries = new ArrayList<>();

  Joins(Lifter lifter, Scope scope) {
    this.lifter = lifter;
    this.scope = scope;
  }

  /** Conditions as one. */
  static String all(List<SqlNode> conditions, Scope scope) {
    return conditions.size() == 1 ? scope.write(conditions.get(0)) : all(parts(conditions, scope));
  }

  /**
   * Adds a join whose right side is in the scope.
   *
   * @param isKept whether no later join puts NULL in the place of its rows
   */
  void add(SqlJoin join, Side side, List<SqlNode> on, boolean isKept) {
    String type =
        switch (join.getJoinType()) {
          case INNER, COMMA, CROSS -> "inner";
          case LEFT, RIGHT, FULL -> join.getJoinType().lowerName;
          default -> throw new Unliftable();
        };
    Unliftable.unless(on.stream().noneMatch(Syntax::holdsQuery));
    List<String> conditions = new ArrayList<>();
    if (join.isNatural() || join.getConditionType() == JoinConditionType.USING) {
      Unliftable.unless(type.equals("inner") || type.equals("left"));
      conditions.addAll(merge(join, side));
    } else if (on.size() == Syntax.conjuncts(join.getCondition()).size() && !on.isEmpty()) {
      conditions.add(scope.write(requireNonNull(join.getCondition())));
    } else {
      conditions.addAll(parts(on, scope));
    }
    entries.add(
        new Entry(side, type, conditions, conditions.isEmpty() && isKept && type.equals("inner")));
  }

  /** Moves each condition that relates a table after a comma to earlier ones into its join. */
  void takeConditions(List<SqlNode> conditions) {
    for (Entry entry : entries) {
      int first = scope.fields().indexOf(entry.side().fields().get(0));
      int end = first + entry.side().fields().size();
      List<SqlNode> own =
          conditions.stream()
              .filter(condition -> entry.takesWhere() && relates(condition, first, end))
              .toList();
      conditions.removeAll(own);
      entry.on().addAll(parts(own, scope));
    }
  }

  /** Adds a join whose columns the scope does not get. */
  void add(Relation relation, String qualifier, String type, List<String> on) {
    entries.add(new Entry(new Side(relation, qualifier, List.of(), null), type, on, false));
  }

  void addTo(Steps steps) {
    steps.putOneOrMore(Steps.Key.JOIN, entries.stream().map(this::yaml).toList());
  }

  private Node yaml(Entry entry) {
    Node.Mapping join = Node.flowMapping().put("with", entry.side().relation().name());
    entry.side().alias().ifPresent(alias -> join.put("as", alias));
    boolean isCross = entry.on().isEmpty() && entry.type().equals("inner");
    if (isCross || !entry.type().equals("inner")) {
      join.put("type", isCross ? "cross" : entry.type());
    }
    SqlNode period = entry.side().period();
    if (period != null) {
      join.put("as-of", asOf(period));
    }
    return isCross ? join : join.put("on", entry.on().isEmpty() ? "TRUE" : all(entry.on()));
  }

  private String asOf(SqlNode period) {
    Optional<Scope.Field> time = scope.column(period);
    if (Syntax.functionName(period).equals("PROCTIME")
        || time.filter(field -> Times.isProcessingTime(field.column().type())).isPresent()) {
      return "now";
    }
    Unliftable.unless(time.isPresent());
    lifter.differs(period, "versions that come out of order are found, and a NULL key finds none");
    String name = scope.write(period);
    return name.equals("now") ? "`now`" : name;
  }

  /** The conditions of USING or NATURAL, whose columns {@code *} has once and first. */
  private List<String> merge(SqlJoin join, Side side) {
    List<Scope.Field> left = new ArrayList<>(scope.star());
    left.removeAll(side.fields());
    List<String> names =
        join.isNatural()
            ? left.stream().map(field -> field.column().sqlName()).toList()
            : Nodes.children(requireNonNull(join.getCondition())).stream()
                .map(SqlNode::toString)
                .toList();
    List<Scope.Field> merged = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    for (String name : names) {
      Predicate<Scope.Field> isNamed = field -> field.column().sqlName().equals(name);
      Scope.Field own = left.stream().filter(isNamed).findFirst().orElseThrow(Unliftable::new);
      for (Scope.Field other : side.fields().stream().filter(isNamed).toList()) {
        Unliftable.unless(own.column().type().copy(true).equals(other.column().type().copy(true)));
        conditions.add(scope.name(own, true) + " = " + scope.name(other, true));
        scope.star().removeAll(List.of(own, other));
        merged.add(own);
      }
    }
    scope.star().addAll(0, merged);
    return conditions;
  }

  private boolean relates(SqlNode condition, int first, int end) {
    List<Integer> read =
        Nodes.all(condition, SqlIdentifier.class).stream()
            .flatMap(name -> scope.find(name).stream())
            .map(match -> scope.fields().indexOf(match.field()))
            .toList();
    return !Syntax.holdsQuery(condition)
        && read.stream().anyMatch(index -> index < first)
        && read.stream().anyMatch(index -> index >= first)
        && read.stream().allMatch(index -> index < end);
  }

  private static List<String> parts(List<SqlNode> conditions, Scope scope) {
    return conditions.stream()
        .map(part -> (part.getKind() == SqlKind.OR ? "(%s)" : "%s").formatted(scope.write(part)))
        .toList();
  }

  private static String all(List<String> conditions) {
    String line = String.join(" AND ", conditions);
    return line.length() <= Spelling.ONE_LINE ? line : String.join("\nAND ", conditions);
  }
}
