package dev.millrace.runtime.explain;

import dev.millrace.runtime.Outline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the line of the spec that each step comes from. */
final class Origins {
  /** The relations of a step, first the one that the place is in. */
  record Origin(List<String> relations, Step.@Nullable Place place) {}

  private static final List<String> FILTERS = List.of("having", "where");

  private final Map<String, Outline.Entry> relations = new HashMap<>();
  private final Map<String, Outline.Entry> sinks = new HashMap<>();
  private final Map<List<String>, List<Draft>> joins = new HashMap<>();
  private final Map<Draft, Origin> found = new HashMap<>();

  /** The drafts are those that are shown, each after its inputs. */
  Origins(Outline outline, List<Draft> drafts) {
    outline.relations().forEach(entry -> relations.put(entry.name(), entry));
    outline.sinks().forEach(entry -> sinks.put(entry.name(), entry));
    drafts.stream()
        .filter(draft -> draft.kind == Step.Kind.JOIN || draft.kind == Step.Kind.LOOKUP)
        .forEach(
            join ->
                joins
                    .computeIfAbsent(join.planned.relations(), unused -> new ArrayList<>())
                    .add(join));
  }

  Origin of(Draft draft) {
    Origin known = found.get(draft);
    if (known == null) {
      known = find(draft);
      found.put(draft, known);
    }
    return known;
  }

  private Origin find(Draft draft) {
    List<String> names = draft.planned.relations();
    if (draft.kind == Step.Kind.SINK) {
      return new Origin(names, placeOf(sinks.get(draft.planned.tableName())));
    }
    Optional<Draft> served = served(draft);
    if (served.isPresent()) {
      Origin origin = of(served.get());
      return new Origin(first(origin.relations().get(0), names), origin.place());
    }
    List<String> candidates =
        new ArrayList<>(draft.screened.isEmpty() ? stillOpen(draft) : draft.screened);
    if (draft.kind == Step.Kind.COMPUTE && !draft.namesColumns && !draft.keys.contains("where")) {
      // A value without a name is there for the step after it.
      Collections.reverse(candidates);
    }
    for (String name : candidates) {
      for (String key : draft.keys) {
        Optional<Step.Place> place = placeOf(draft, name, key);
        if (place.isPresent()
            && !(draft.keys.contains("where") && hasFilterAfter(draft, name, key))) {
          return new Origin(narrowed(draft, name), place.get());
        }
      }
    }
    if (candidates.isEmpty()) {
      return new Origin(names, null);
    }
    String name = candidates.get(0);
    return new Origin(narrowed(draft, name), placeOf(relations.get(name)));
  }

  /**
   * Flink would have made one step of two filters or projections in a row, and shares a step only
   * between views. So in both cases a view has ended before this step.
   */
  private List<String> stillOpen(Draft draft) {
    List<String> names = draft.planned.relations();
    if (!draft.planned.is("calc")) {
      return names;
    }
    Draft before = draft.input().shown();
    boolean followsAView =
        before.kind == Step.Kind.COMPUTE
            || (before.kind != Step.Kind.SCREEN
                && before.kind != Step.Kind.SHUFFLE
                && (draft.input().readers.size() > 1 || draft.input().planned.is("calc")));
    List<String> ended = followsAView ? of(before).relations() : List.of();
    int next = ended.isEmpty() ? 0 : names.indexOf(ended.get(0)) + 1;
    return next < names.size() ? names.subList(next, names.size()) : names;
  }

  /** Whether a key that seldom makes a filter yields to another view's {@code where}. */
  private boolean hasFilterAfter(Draft draft, String relation, String key) {
    return draft.screened.isEmpty()
        && !FILTERS.contains(key)
        && stillOpen(draft).stream()
            .filter(other -> !other.equals(relation))
            .anyMatch(
                other ->
                    FILTERS.stream().anyMatch(each -> placeOf(draft, other, each).isPresent()));
  }

  /** The step that a shuffle or a sort is there for. */
  private static Optional<Draft> served(Draft draft) {
    if (draft.kind != Step.Kind.SHUFFLE && !draft.planned.is("sort")) {
      return Optional.empty();
    }
    Draft next = draft;
    do {
      next = next.readers.get(0);
    } while (next.title == null);
    boolean isServed =
        next.kind != Step.Kind.SINK
            && !next.planned.is("calc")
            && !next.planned.relations().isEmpty()
            && draft.planned.relations().containsAll(next.planned.relations());
    return isServed ? Optional.of(next) : Optional.empty();
  }

  private Optional<Step.Place> placeOf(Draft draft, String relation, String key) {
    Outline.Entry entry = relations.get(relation);
    if (entry == null || isOnTheWrongSide(draft, entry, key)) {
      return Optional.empty();
    }
    List<Outline.Key> found =
        entry.keys().stream().filter(each -> each.name().equals(key)).toList();
    List<Draft> steps = joins.getOrDefault(draft.planned.relations(), List.of());
    int index = steps.size() == found.size() ? Math.max(0, steps.indexOf(draft)) : 0;
    return found.stream()
        .skip(index)
        .findFirst()
        .map(each -> new Step.Place(entry.file(), each.line()));
  }

  /** Whether a filter or projection lies on another side of the view's own steps than this key. */
  private static boolean isOnTheWrongSide(Draft draft, Outline.Entry view, String key) {
    if (!draft.planned.is("calc")) {
      return false;
    }
    Draft before = draft.input();
    while (before.planned.is("calc", "exchange")) {
      before = before.input();
    }
    Draft after = draft;
    while (after.planned.is("calc", "exchange", "sort", "mini-batch-assigner")) {
      after = after.readers.get(0);
    }
    boolean groups = view.keys().stream().anyMatch(each -> each.name().equals("group-by"));
    boolean isGrouped =
        groups
            && before.kind == Step.Kind.AGGREGATE
            && before.planned.relations().contains(view.name());
    boolean isToBeJoined =
        after.planned.kind().endsWith("join") && after.planned.relations().contains(view.name());
    return switch (key) {
      case "where", "join" -> isGrouped;
      case "having" -> !isGrouped;
      case "select" -> isToBeJoined || (groups && !isGrouped);
      case "group-by" -> isToBeJoined;
      default -> false;
    };
  }

  /** Of the views that a filter or projection lies between, those that can have a part in it. */
  private List<String> narrowed(Draft draft, String chosen) {
    Set<String> names = new LinkedHashSet<>(stillOpen(draft));
    if (draft.planned.is("calc")) {
      names.removeIf(
          name ->
              draft.keys.stream()
                  .filter(key -> !Draft.SCREEN_KEYS.contains(key) && !key.equals("join"))
                  .allMatch(key -> placeOf(draft, name, key).isEmpty()));
      names.addAll(draft.screened);
    }
    return first(chosen, List.copyOf(names));
  }

  private static List<String> first(String name, List<String> names) {
    List<String> all = new ArrayList<>(names);
    all.remove(name);
    all.add(0, name);
    return List.copyOf(all);
  }

  private static Step.@Nullable Place placeOf(Outline.@Nullable Entry entry) {
    return entry == null ? null : new Step.Place(entry.file(), entry.line());
  }
}
