package dev.millrace.compiler.lineage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Minus;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.planner.functions.sql.SqlWindowTableFunction;

/** Follows the columns of a view's tree up from the {@link StandIn}s of its inputs. */
final class TreeTrace {
  private final List<Link> rows = new ArrayList<>();
  private final IdentityHashMap<RelNode, Row> traced = new IdentityHashMap<>();
  private final Map<CorrelationId, Row> bound;

  /** The rows that the subqueries around this tree are in, the innermost first. */
  private final List<Row> outer;

  private TreeTrace(Map<CorrelationId, Row> bound, List<Row> outer) {
    this.bound = new HashMap<>(bound);
    this.outer = outer;
  }

  static Derivation of(Table table) {
    TreeTrace trace = new TreeTrace(Map.of(), List.of());
    Row row = trace.of(StandIn.treeOf(table));
    List<String> names = table.getResolvedSchema().getColumnNames();
    Map<String, List<Link>> columns = new LinkedHashMap<>();
    IntStream.range(0, names.size())
        .forEach(index -> columns.put(names.get(index), row.columns().get(index)));
    return new Derivation(columns, trace.rows());
  }

  Row of(RelNode step) {
    Row row = traced.get(step);
    if (row == null) {
      row = new Row(step.getRowType().getFieldNames(), columnsOf(step));
      traced.put(step, row);
    }
    return row;
  }

  /** The columns that decide the rows of the steps so far. */
  List<Link> rows() {
    return Link.merged(rows.stream());
  }

  TreeTrace inside(Row row) {
    return new TreeTrace(bound, Stream.concat(Stream.of(row), outer.stream()).toList());
  }

  /** Flink 2.2.1 does not say which projection binds a variable, so that is told by its columns. */
  Row outerRow(RexCorrelVariable variable) {
    Row row = bound.get(variable.id);
    if (row != null) {
      return row;
    }
    List<String> names = variable.getType().getFieldNames();
    return Stream.concat(
            outer.stream().filter(around -> around.names().equals(names)),
            outer.stream().filter(around -> around.names().size() >= names.size()))
        .findFirst()
        .orElseThrow();
  }

  private List<List<Link>> columnsOf(RelNode step) {
    if (step instanceof StandIn leaf) {
      return step.getRowType().getFieldNames().stream()
          .map(name -> List.of(new Link(leaf.relation, name, Role.IDENTITY)))
          .toList();
    }
    if (step instanceof Correlate correlate) {
      bound.put(correlate.getCorrelationId(), of(correlate.getLeft()));
    }
    Row input = step.getInputs().stream().map(this::of).reduce(Row.EMPTY, Row::beside);
    if (!(step instanceof Correlate)) {
      step.getVariablesSet().forEach(variable -> bound.put(variable, input));
    }
    Operands operands = new Operands(input, this);
    int width = step.getRowType().getFieldCount();
    if (step instanceof Project project) {
      return project.getProjects().stream().map(operands::of).toList();
    } else if (step instanceof Aggregate aggregate) {
      return aggregated(aggregate, input);
    } else if (step instanceof SetOp set) {
      return combined(set);
    } else if (step instanceof Match match) {
      return matched(match, operands);
    } else if (step instanceof TableFunctionScan scan) {
      return called(scan, operands);
    } else if (step instanceof Filter filter) {
      // Flink writes the condition of a temporal join as a filter on the table's versions.
      Role role = filter.getInput() instanceof Snapshot ? Role.JOIN : Role.FILTER;
      rows.addAll(operands.of(List.of(filter.getCondition()), role));
    } else if (step instanceof Join join) {
      rows.addAll(operands.of(List.of(join.getCondition()), Role.JOIN));
    } else if (step instanceof Snapshot snapshot) {
      rows.addAll(operands.of(List.of(snapshot.getPeriod()), Role.JOIN));
    } else if (step instanceof Sort sort) {
      rows.addAll(input.at(sort.getCollation().getKeys(), Role.SORT));
    } else if (!(step instanceof Correlate)) {
      // UNNEST and the collections of subqueries; and VALUES, which has no input.
      return Collections.nCopies(width, Link.then(input.all(), Role.TRANSFORMATION));
    }
    return input.columns().subList(0, width);
  }

  private List<List<Link>> aggregated(Aggregate aggregate, Row input) {
    List<Integer> keys = aggregate.getGroupSet().asList();
    rows.addAll(input.at(keys, Role.GROUP_BY));
    List<List<Link>> columns = new ArrayList<>(keys.stream().map(input.columns()::get).toList());
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<Integer> filter = call.hasFilter() ? List.of(call.filterArg) : List.of();
      columns.add(
          Link.merged(
              Stream.of(
                      input.at(call.getArgList(), Role.AGGREGATION),
                      input.at(filter, Role.CONDITIONAL),
                      input.at(call.getCollation().getKeys(), Role.SORT))
                  .flatMap(List::stream)));
    }
    return columns;
  }

  private List<List<Link>> combined(SetOp set) {
    List<Row> parts = set.getInputs().stream().map(this::of).toList();
    List<Row> kept = set instanceof Minus ? parts.subList(0, 1) : parts;
    if (!(set instanceof Union)) {
      parts.forEach(part -> rows.addAll(Link.then(part.all(), Role.FILTER)));
    }
    return IntStream.range(0, set.getRowType().getFieldCount())
        .mapToObj(
            index -> Link.merged(kept.stream().flatMap(part -> part.columns().get(index).stream())))
        .toList();
  }

  private List<List<Link>> matched(Match match, Operands operands) {
    Row input = operands.row();
    rows.addAll(input.at(match.getPartitionKeys().asList(), Role.GROUP_BY));
    rows.addAll(input.at(match.getOrderKeys().getKeys(), Role.SORT));
    rows.addAll(operands.of(List.copyOf(match.getPatternDefinitions().values()), Role.FILTER));
    return match.getRowType().getFieldNames().stream()
        .map(
            name -> {
              RexNode measure = match.getMeasures().get(name);
              return measure == null ? input.named(name) : operands.of(measure);
            })
        .toList();
  }

  /** A window adds its bounds to its input. Any other function may make anything of anything. */
  private List<List<Link>> called(TableFunctionScan scan, Operands operands) {
    RexCall call = (RexCall) scan.getCall();
    Row input = operands.row();
    int width = scan.getRowType().getFieldCount();
    if (!(call.getOperator() instanceof SqlWindowTableFunction)) {
      return Collections.nCopies(
          width,
          Link.then(
              Stream.concat(input.all().stream(), operands.of(call).stream()).toList(),
              Role.TRANSFORMATION));
    }
    RexCall descriptor = (RexCall) call.getOperands().get(1);
    String time = String.valueOf(RexLiteral.stringValue(descriptor.getOperands().get(0)));
    List<List<Link>> columns = new ArrayList<>(input.columns());
    columns.addAll(
        Collections.nCopies(
            width - columns.size(), Link.then(input.named(time), Role.TRANSFORMATION)));
    return columns;
  }
}
