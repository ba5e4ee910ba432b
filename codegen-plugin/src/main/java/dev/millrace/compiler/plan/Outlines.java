package dev.millrace.compiler.plan;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.runtime.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Notes the lines of a spec that {@code job explain} names. */
final class Outlines {
  private final List<Outline.Key> keys = new ArrayList<>();

  private Outlines() {}

  static Outline of(Spec spec) {
    return new Outline(
        spec.definitions().relations().stream()
            .map(relation -> entry(relation.name(), new Outlines().keysOf(relation)))
            .toList(),
        spec.sinks().stream().map(sink -> entry(sink.name(), List.of())).toList());
  }

  private static Outline.Entry entry(Text name, List<Outline.Key> keys) {
    return new Outline.Entry(
        name.value(), name.location().file().path(), name.location().line(), keys);
  }

  private List<Outline.Key> keysOf(RelationSpec relation) {
    if (relation instanceof SourceSpec source) {
      add("watermark", source.watermark(), watermark -> watermark.on().location());
      addFirst("primary-key", source.primaryKey(), Text::location);
    } else if (relation instanceof ViewSpec view) {
      if (view.body() instanceof ViewSpec.Steps steps) {
        addSteps(steps);
      } else if (view.body() instanceof ViewSpec.Union union) {
        addFirst("union", union.inputs(), Text::location);
      } else if (view.body() instanceof ViewSpec.Query query) {
        add("sql", query.sql(), Text::location);
      }
      add("late", view.late(), late -> late.location());
    }
    addFirst("checks", relation.checks().conditions(), check -> check.name().location());
    return keys;
  }

  private void addSteps(ViewSpec.Steps steps) {
    steps.joins().forEach(join -> add("join", join.with(), Text::location));
    steps.unnests().forEach(unnest -> add("unnest", unnest.of(), Text::location));
    add("where", steps.where(), Text::location);
    add("deduplicate", steps.deduplicate(), ViewSpec.Deduplicate::location);
    add("window", steps.window(), window -> window.location());
    add("group-by", steps.grouping(), ViewSpec.Grouping::location);
    add("having", steps.having(), Text::location);
    addFirst("select", steps.select(), item -> item.expression().location());
    add("distinct", steps.distinct(), Function.identity());
    add("top", steps.top(), ViewSpec.Top::location);
    addFirst("order-by", steps.orderBy(), Text::location);
    add("limit", steps.limit(), limit -> limit.location());
  }

  private <T> void addFirst(String key, List<T> values, Function<T, Location> place) {
    add(key, values.isEmpty() ? null : values.get(0), place);
  }

  private <T> void add(String key, @Nullable T value, Function<T, Location> place) {
    Optional.ofNullable(value)
        .ifPresent(present -> keys.add(new Outline.Key(key, place.apply(present).line())));
  }
}
