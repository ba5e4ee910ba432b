package dev.millrace.runtime.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What the rows of a step mean.
 *
 * @param origin the source or the stateful step that they come from
 * @param conditions those that they have met since
 * @param retracting the ids of the state by which they are taken back
 * @param ending the ids of the sources before them that end, in a job that does not
 */
record Rows(
    List<Formula> columns,
    Formula origin,
    List<Formula> conditions,
    SortedSet<String> retracting,
    SortedSet<String> ending) {
  static Rows from(Formula origin, List<Formula> columns, List<Rows> inputs) {
    SortedSet<String> retracting = new TreeSet<>();
    SortedSet<String> ending = new TreeSet<>();
    for (Rows input : inputs) {
      retracting.addAll(input.retracting);
      ending.addAll(input.ending);
    }
    return new Rows(columns, origin, List.of(), retracting, ending);
  }

  Rows with(List<Formula> newColumns, List<Formula> moreConditions) {
    return new Rows(
        newColumns,
        origin,
        Stream.concat(conditions.stream(), moreConditions.stream()).toList(),
        retracting,
        ending);
  }

  /** Which rows they are. */
  Formula which() {
    String met =
        conditions.stream().map(Formula::text).distinct().sorted().collect(joining(" and "));
    return Formula.of(
        origin.text() + (met.isEmpty() ? "" : " where " + met),
        Stream.concat(Stream.of(origin), conditions.stream()).toList());
  }

  /** These columns, and after them as many as a step adds, each told apart by its place. */
  static List<Formula> widened(List<Formula> columns, PlanGraph.Node step, Formula maker) {
    List<Formula> all = new ArrayList<>(columns);
    int width = PlanTypes.fieldsOf(step.json.path("outputType")).size();
    while (all.size() < width) {
      all.add(maker.worded(maker.text() + "[" + (all.size() - columns.size() + 1) + "]"));
    }
    return all.subList(0, width);
  }
}
