package dev.millrace.compiler.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.lower.Input;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredRelation.Flag;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Keeps each stateful view of a streaming job, and each relation that leads to one, apart in the
 * plan. The optimizer then sees every one of them alone, so no other view has a say in how state is
 * stored.
 */
final class StateBorders {
  private final Map<String, LoweredRelation> relations;
  private final boolean jobNeverEnds;
  private final Set<String> beforeState = new HashSet<>();
  private final Set<String> insideARank = new HashSet<>();
  private final Set<String> beforeBoundedState = new HashSet<>();
  private final Map<String, Boolean> updating = new HashMap<>();

  StateBorders(Map<String, LoweredRelation> relations) {
    this.relations = relations;
    this.jobNeverEnds =
        relations.values().stream().anyMatch(relation -> relation.is(Flag.UNBOUNDED));
  }

  /** Notes a relation of the job, after all those that read it. */
  void add(LoweredRelation relation) {
    boolean isInside = insideARank.contains(relation.id());
    for (Input input : relation.inputs()) {
      if (input.access() != Input.Access.ROWS) {
        continue;
      }
      if (keepsBoundedState(relation) || beforeBoundedState.contains(relation.id())) {
        beforeBoundedState.add(input.relation());
      }
      if ((relation.is(Flag.CLOSES_RANK) || (isInside && !relation.is(Flag.NUMBERS)))
          && relationOf(input).is(Flag.NUMBERED)) {
        insideARank.add(input.relation());
      } else if (isInside || keepsState(relation) || beforeState.contains(relation.id())) {
        beforeState.add(input.relation());
      }
    }
  }

  /** A source of changes by key may be given a table of its latest rows. */
  boolean keepsState(LoweredRelation relation) {
    return !insideARank.contains(relation.id())
        && (relation.is(Flag.STATEFUL)
            || relation.is(Flag.CLOSES_RANK)
            || (relation.uses().isEmpty()
                && relation.is(Flag.CHANGE_DATA)
                && !relation.facts().key().isEmpty()));
  }

  boolean keepsBoundedState(LoweredRelation relation) {
    return jobNeverEnds && keepsState(relation) && !relation.is(Flag.UNBOUNDED);
  }

  /** Before state that ends, not even a step that leaves columns out may come or go. */
  boolean needsAllColumns(LoweredRelation relation) {
    return keepsState(relation) || beforeBoundedState.contains(relation.id());
  }

  boolean leadsToState(LoweredRelation relation) {
    return beforeState.contains(relation.id()) && !insideARank.contains(relation.id());
  }

  /** One input of a relation, as the relation is to read it. */
  Code input(LoweredRelation reader, Input input, Code rows) {
    if (input.access() != Input.Access.ROWS
        || insideARank.contains(input.relation())
        || !(keepsState(reader) || insideARank.contains(reader.id()))) {
      return rows;
    }
    boolean updates = mayUpdate(relationOf(input));
    // Flink allows no filter on the versioned side of a temporal join, if that side is updating.
    if (updates && reader.is(Flag.JOINS_AS_OF)) {
      return rows;
    }
    // Nor does it make a semi join of a subquery that has such a filter.
    if (reader.is(Flag.SUBQUERY) && reader.uses().lastIndexOf(input) > 0) {
      return rows;
    }
    boolean ranks = reader.is(Flag.RANKS) || insideARank.contains(reader.id());
    return Code.Variable.JOB.call(
        "inputOf",
        reader.id(),
        updates && ranks ? Code.Variable.JOB.call("withRetractions", rows) : rows);
  }

  private boolean mayUpdate(LoweredRelation relation) {
    Boolean known = updating.get(relation.id());
    if (known == null) {
      known =
          relation.facts().updating() != null
              || relation.is(Flag.CHANGE_DATA)
              || relation.inputs().stream().map(this::relationOf).anyMatch(this::mayUpdate);
      updating.put(relation.id(), known);
    }
    return known;
  }

  private LoweredRelation relationOf(Input input) {
    return requireNonNull(relations.get(input.relation()));
  }
}
