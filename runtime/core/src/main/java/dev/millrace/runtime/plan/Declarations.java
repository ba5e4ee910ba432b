package dev.millrace.runtime.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.operations.FilterQueryOperation;
import org.apache.flink.table.operations.ProjectQueryOperation;
import org.apache.flink.table.operations.QueryOperation;

/** The sources and views of a job: which tables each gives, and which of the others it reads. */
public final class Declarations {
  private static final Pattern MORE_THAN_ITS_ROW = Pattern.compile("(?i)\\b(over|select)\\b");

  /**
   * A source or view.
   *
   * @param outputs its rows, and then those that it rejects
   * @param isRowByRow whether it only filters rows and computes columns
   */
  record Declared(String name, List<Table> outputs, Set<String> inputs, boolean isRowByRow) {}

  private final Map<String, Declared> byName = new LinkedHashMap<>();
  private final IdentityHashMap<QueryOperation, String> outputs = new IdentityHashMap<>();

  public void source(String name, List<Table> tables) {
    add(new Declared(name, tables, Set.of(), true));
  }

  /** A name that is known already, as a source's is, keeps its meaning. */
  public void view(String name, List<Table> tables) {
    Set<String> inputs = new LinkedHashSet<>();
    List<QueryOperation> own = walk(tables.stream().map(Table::getQueryOperation).toList(), inputs);
    add(new Declared(name, tables, inputs, own.stream().allMatch(Declarations::isRowByRow)));
  }

  /** Each after those that it reads. */
  Collection<Declared> all() {
    return byName.values();
  }

  /** The relations that a table is made of, without those that they read in turn. */
  Set<String> readBy(QueryOperation table) {
    Set<String> inputs = new LinkedHashSet<>();
    var unused = walk(List.of(table), inputs);
    return inputs;
  }

  /** What a view joins or unites, from left to right. Nothing if SQL hides that order. */
  List<String> operandsOf(String view) {
    Declared declared = byName.get(view);
    List<String> operands = new ArrayList<>();
    Deque<QueryOperation> open = new ArrayDeque<>();
    if (declared != null) {
      open.addAll(declared.outputs().get(0).getQueryOperation().getChildren());
    }
    while (!open.isEmpty()) {
      QueryOperation next = open.pop();
      String input = outputs.get(next);
      if (input != null) {
        operands.add(input);
      } else if (next.getChildren().isEmpty()) {
        return List.of();
      } else {
        for (int index = next.getChildren().size() - 1; index >= 0; index--) {
          open.push(next.getChildren().get(index));
        }
      }
    }
    return operands;
  }

  /** These relations and all that lead to them. */
  Set<String> leadingTo(Collection<String> names) {
    Set<String> found = new LinkedHashSet<>();
    Deque<String> open = new ArrayDeque<>(names);
    while (!open.isEmpty()) {
      Declared next = byName.get(open.pop());
      if (next != null && found.add(next.name())) {
        open.addAll(next.inputs());
      }
    }
    return found;
  }

  private void add(Declared declared) {
    byName.putIfAbsent(declared.name(), declared);
    // A view that only renames its input has the very same table, and its readers mean the view.
    declared.outputs().forEach(table -> outputs.put(table.getQueryOperation(), declared.name()));
  }

  /** The operations from these back to the declared tables, whose names go to {@code inputs}. */
  private List<QueryOperation> walk(List<QueryOperation> ends, Set<String> inputs) {
    List<QueryOperation> own = new ArrayList<>();
    Set<QueryOperation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<QueryOperation> open = new ArrayDeque<>(ends);
    while (!open.isEmpty()) {
      QueryOperation next = open.pop();
      String input = outputs.get(next);
      if (input != null) {
        inputs.add(input);
      } else if (seen.add(next)) {
        own.add(next);
        open.addAll(SqlOperation.inputsOf(next));
      }
    }
    return own;
  }

  private static boolean isRowByRow(QueryOperation operation) {
    Stream<ResolvedExpression> expressions;
    if (operation instanceof ProjectQueryOperation project) {
      expressions = project.getProjectList().stream();
    } else if (operation instanceof FilterQueryOperation filter) {
      expressions = Stream.of(filter.getCondition());
    } else {
      return false;
    }
    return expressions.noneMatch(each -> MORE_THAN_ITS_ROW.matcher(each.asSummaryString()).find());
  }
}
