package dev.millrace.compiler.importing.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.sql.Nodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.NullType;

/** Makes semi and anti joins of the conditions that have a subquery. */
final class Subqueries {
  private static final Set<SqlKind> COMPARISONS =
      EnumSet.of(
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL);

  private final Lifter lifter;
  private final Query query;
  private final Target target;
  private final Scope scope;
  private final Names qualifiers;
  private final Joins joins;

  Subqueries(
      Lifter lifter, Query query, Target target, Scope scope, Names qualifiers, Joins joins) {
    this.lifter = lifter;
    this.query = query;
    this.target = target;
    this.scope = scope;
    this.qualifiers = qualifiers;
    this.joins = joins;
  }

  /** NOT IN is no anti join, since one NULL in the subquery leaves no row. */
  void add(SqlNode condition) {
    List<SqlNode> operands = Nodes.children(condition);
    if (condition.getKind() == SqlKind.EXISTS) {
      exists(operands.get(0), "semi");
    } else if (condition.getKind() == SqlKind.NOT && operands.get(0).getKind() == SqlKind.EXISTS) {
      exists(Nodes.children(operands.get(0)).get(0), "anti");
    } else if (condition.getKind() == SqlKind.IN && operands.get(1).isA(SqlKind.QUERY)) {
      SqlNode values = operands.get(0);
      Relation matches = lifter.lift(query, operands.get(1), part("matches", operands.get(1)));
      semi(
          matches, values.getKind() == SqlKind.ROW ? Nodes.children(values) : List.of(values), "=");
    } else if (condition.isA(COMPARISONS)) {
      boolean isReversed = operands.get(0).isA(SqlKind.QUERY);
      SqlKind comparison = isReversed ? condition.getKind().reverse() : condition.getKind();
      compare(operands.get(isReversed ? 1 : 0), comparison.sql, operands.get(isReversed ? 0 : 1));
    } else {
      throw new Unliftable();
    }
  }

  private void exists(SqlNode subquery, String type) {
    SqlSelect select = plain(subquery);
    SqlNode condition = Optional.ofNullable(select.getWhere()).orElseThrow(Unliftable::new);
    Unliftable.unless(!GroupLifter.isGrouped(select, lifter.session().sql()));
    Relation table = lifter.relation(tableOf(select));
    String qualifier =
        qualifiers.claim(Syntax.alias(requireNonNull(select.getFrom())).orElse(table.name()));
    joins.add(
        table,
        qualifier,
        type,
        List.of(scope.inside(table, nameOfTable(select), qualifier).write(condition)));
  }

  /** A comparison with an aggregate, which is grouped by what the subquery takes from outside. */
  private void compare(SqlNode value, String comparison, SqlNode subquery) {
    SqlSelect select = plain(subquery);
    SqlNode item = select.getSelectList().get(0);
    Unliftable.unless(
        select.getGroup() == null
            && select.getHaving() == null
            && isNullWithoutRows(SqlUtil.stripAs(item)));
    Relation table = lifter.relation(tableOf(select));
    Scope own = new Scope(lifter.session().spelling());
    own.add(table.fields(), nameOfTable(select), table.name());
    own.dropQualifiers();
    Predicate<SqlNode> isOutside = node -> own.find(node).isEmpty() && scope.find(node).isPresent();
    Unliftable.unless(!Syntax.holds(item, isOutside));
    Names names = new Names();
    List<SqlNode> filters = new ArrayList<>();
    List<SqlNode> values = new ArrayList<>();
    List<Item> keys = new ArrayList<>();
    for (SqlNode condition : Syntax.conjuncts(select.getWhere())) {
      if (!Syntax.holds(condition, isOutside)) {
        filters.add(condition);
        continue;
      }
      Unliftable.unless(condition.getKind() == SqlKind.EQUALS);
      List<SqlNode> sides = Nodes.children(condition);
      int outside = isOutside.test(sides.get(0)) ? 0 : 1;
      SqlNode key = sides.get(1 - outside);
      LogicalType type = own.column(key).orElseThrow(Unliftable::new).column().type();
      // Equal values of two types may be different groups, as '1' and '01' are beside 1.
      Unliftable.unless(
          isOutside.test(sides.get(outside))
              && scope
                  .column(sides.get(outside))
                  .filter(field -> field.column().type().getTypeRoot() == type.getTypeRoot())
                  .isPresent());
      values.add(sides.get(outside));
      keys.add(own.item(new Output(names.claim(own.nameFor(key)), key, null)));
    }
    String name =
        names.claim(Syntax.alias(item).orElseGet(() -> Names.describing(firstAggregate(item))));
    Steps steps = new Steps();
    steps.put(Steps.Key.FROM, table.name());
    if (!filters.isEmpty()) {
      steps.put(Steps.Key.WHERE, Joins.all(filters, own));
    }
    steps.group(keys, List.of(new Item(name, own.write(SqlUtil.stripAs(item)), null, null)));
    List<Relation.Field> fields =
        Stream.concat(keys.stream().map(Item::name), Stream.of(name))
            .map(column -> new Relation.Field(column, column, new NullType()))
            .toList();
    values.add(value);
    semi(new Relation(lifter.draft().add(part(name, select), steps), fields), values, comparison);
  }

  /** Pairs values with the relation's columns. All but the last must be equal. */
  private void semi(Relation relation, List<SqlNode> values, String last) {
    Unliftable.unless(
        values.size() == relation.fields().size() && values.stream().noneMatch(Syntax::holdsQuery));
    String qualifier = qualifiers.claim(relation.name());
    Scope both = scope.beside(relation, qualifier);
    List<String> conditions = new ArrayList<>();
    for (int index = 0; index < values.size(); index++) {
      SqlNode value = values.get(index);
      boolean bindsTighter =
          !(value instanceof SqlCall)
              || value.isA(SqlKind.BINARY_ARITHMETIC)
              || !Syntax.functionName(value).isEmpty();
      conditions.add(
          String.join(
              " ",
              (bindsTighter ? "%s" : "(%s)").formatted(both.write(value)),
              index == values.size() - 1 ? last : "=",
              both.name(both.fields().get(index), false)));
    }
    joins.add(relation, qualifier, "semi", conditions);
  }

  /** A join has no row for a group without rows, and only NULL then compares the same way. */
  private static boolean isNullWithoutRows(SqlNode value) {
    List<SqlNode> operands = Nodes.children(value);
    return Syntax.functionName(value).matches("SUM|AVG|MIN|MAX")
        || (value.isA(SqlKind.BINARY_ARITHMETIC)
            && operands.stream().anyMatch(Subqueries::isNullWithoutRows));
  }

  private static SqlNode firstAggregate(SqlNode value) {
    return Nodes.all(value, SqlCall.class).stream()
        .filter(call -> !Syntax.functionName(call).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** A subquery over one table, with no other inside. */
  private static SqlSelect plain(SqlNode subquery) {
    if (subquery instanceof SqlSelect select
        && select.getFrom() != null
        && Nodes.children(select.getFrom()).size() <= 2
        && select.getQualify() == null
        && !select.hasHints()
        && Nodes.children(select).stream().noneMatch(Syntax::holdsQuery)) {
      return select;
    }
    throw new Unliftable();
  }

  private Definition tableOf(SqlSelect select) {
    return query
        .definition(SqlUtil.stripAs(requireNonNull(select.getFrom())))
        .orElseThrow(Unliftable::new);
  }

  private String nameOfTable(SqlSelect select) {
    return Syntax.alias(requireNonNull(select.getFrom())).orElse(tableOf(select).name());
  }

  private Target part(String word, SqlNode subquery) {
    return target.part(target.step(word).name(), List.of(), lifter.session().script().at(subquery));
  }
}
