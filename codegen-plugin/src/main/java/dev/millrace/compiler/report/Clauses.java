package dev.millrace.compiler.report;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.spec.ChecksSpec;
import dev.millrace.compiler.spec.ColumnSpec;
import dev.millrace.compiler.spec.Item;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.spec.WindowSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** What a source, view or sink does, as a few short lines in the order that they apply. */
final class Clauses {
  private final List<Box.Clause> clauses = new ArrayList<>();
  private final Map<String, String> definitions = new HashMap<>();

  List<Box.Clause> all() {
    return List.copyOf(clauses);
  }

  String definitionOf(String column) {
    return definitions.getOrDefault(column, "");
  }

  void source(SourceSpec source, Address address) {
    add(address);
    for (ColumnSpec column : source.columns()) {
      if (column.expression() != null) {
        define(column.name(), column.expression());
      }
    }
    add("key", list(source.primaryKey()));
    SourceSpec.Watermark watermark = source.watermark();
    if (watermark != null) {
      String delay = TimeUtils.formatWithHighestUnit(watermark.delay());
      add("watermark", watermark.on() + (watermark.delay().isZero() ? "" : " - " + delay));
    }
    add(source.checks());
  }

  Clauses sink(SinkSpec sink, Address address) {
    add(address);
    add("key", list(sink.primaryKey()));
    add("partition by", list(sink.partitionBy()));
    return this;
  }

  void view(ViewSpec view) {
    if (view.body() instanceof ViewSpec.Steps steps) {
      rows(steps);
      columns(steps);
      order(steps);
    } else if (view.body() instanceof ViewSpec.Union union) {
      add("union", list(union.inputs()));
    } else {
      add("sql", ((ViewSpec.Query) view.body()).sql());
    }
    add(view.checks());
    if (view.late() != null) {
      add("late", word(view.late().value()));
    }
  }

  private void rows(ViewSpec.Steps steps) {
    for (JoinSpec join : steps.joins()) {
      add(
          join.type() == JoinSpec.Type.INNER ? "join" : word(join.type()) + " join",
          join.with()
              + after(" as ", join.alias())
              + after(" as of ", join.asOf())
              + after(" on ", join.on()));
    }
    for (ViewSpec.Unnest unnest : steps.unnests()) {
      add("unnest", unnest.of() + " as " + list(unnest.as()));
    }
    add("where", steps.where());
    ViewSpec.Deduplicate first = steps.deduplicate();
    if (first != null) {
      add(
          first.keepLast() ? "keep last" : "keep first",
          "per " + list(first.key()) + after(" by ", first.by()));
    }
    WindowSpec window = steps.window();
    if (window != null) {
      String every = " every " + TimeUtils.formatWithHighestUnit(window.every());
      add(
          word(window.type()),
          TimeUtils.formatWithHighestUnit(window.size())
              + (window.every().equals(window.size()) ? "" : every)
              + after(" on ", window.on()));
    }
  }

  private void columns(ViewSpec.Steps steps) {
    ViewSpec.Grouping grouping = steps.grouping();
    if (grouping != null) {
      add("group by", list(grouping.keys().stream().map(Item::expression).toList()));
      for (Item key : grouping.keys()) {
        if (key.name() != null) {
          definitions.put(key.name().value(), key.expression().value());
        }
      }
      grouping.aggregates().forEach(aggregate -> define(aggregate.name(), aggregate.value()));
    }
    add("having", steps.having());
    for (Item item : steps.select()) {
      if (item.name() != null) {
        define(item.name(), item.expression());
      }
    }
  }

  private void order(ViewSpec.Steps steps) {
    if (steps.distinct() != null) {
      clauses.add(new Box.Clause("distinct", ""));
    }
    ViewSpec.Top top = steps.top();
    if (top != null) {
      String per = top.per().isEmpty() ? "" : " per " + list(top.per());
      add("top", top.n() + per + " by " + list(top.orderBy()));
    }
    add("order by", list(steps.orderBy()));
    if (steps.limit() != null) {
      add("limit", steps.limit().value());
    }
  }

  private void add(Address address) {
    clauses.add(new Box.Clause(address.connector(), address.format()));
    add("", address.shown());
  }

  private void add(ChecksSpec checks) {
    checks.conditions().forEach(check -> add("check", check.value()));
  }

  private void add(String word, @Nullable Object text) {
    if (text != null && !text.toString().isEmpty()) {
      clauses.add(new Box.Clause(word, text.toString()));
    }
  }

  private void define(Text name, Text expression) {
    definitions.put(name.value(), expression.value());
    add(name + " =", expression);
  }

  private static String after(String word, @Nullable Text text) {
    return text == null ? "" : word + text;
  }

  private static String list(List<Text> texts) {
    return texts.stream().map(Text::value).collect(joining(", "));
  }

  private static String word(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }
}
