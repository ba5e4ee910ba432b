package dev.millrace.compiler.importing.data;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.millrace.compiler.importing.data.Place.Sample;
import dev.millrace.compiler.importing.data.TimeForm.Kind;
import dev.millrace.compiler.importing.data.TimeForm.Order;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How a table writes its dates and its timestamps. A source has one pattern for each. */
final class Calendar {
  private final Format format;

  /** The orders of day and month that some column is certain to have. */
  private final Set<Order> certain;

  private final Map<Kind, TimeForm> chosen = new EnumMap<>(Kind.class);

  Calendar(Format format, List<Values> columns) {
    this.format = format;
    this.certain =
        columns.stream()
            .map(Calendar::orders)
            .filter(orders -> orders.size() == 1)
            .flatMap(Set::stream)
            .collect(toSet());
    Map<TimeForm, Long> votes =
        columns.stream()
            .flatMap(values -> possible(values).stream())
            .collect(groupingBy(times -> times.form, LinkedHashMap::new, counting()));
    votes.entrySet().stream()
        .sorted(
            Comparator.comparing((Map.Entry<TimeForm, Long> vote) -> -vote.getValue())
                .thenComparing(vote -> !vote.getKey().pattern().isEmpty()))
        .forEach(vote -> chosen.putIfAbsent(vote.getKey().kind(), vote.getKey()));
  }

  private static Set<Order> orders(Values values) {
    return values.times().stream()
        .map(times -> times.form.order())
        .filter(order -> order != Order.PLAIN)
        .collect(toSet());
  }

  /** None, if day and month could be either way round and the other columns do not tell. */
  private List<Times> possible(Values values) {
    boolean isOpen = orders(values).size() > 1;
    return values.times().stream()
        .filter(times -> !isOpen || certain.equals(Set.of(times.form.order())))
        .filter(times -> !times.isPartlyZoned())
        .toList();
  }

  /** Nothing, if the values are no dates or times in any form. */
  Optional<Guess> guess(Values values, Sample first) {
    List<Times> fitting = values.times();
    if (fitting.isEmpty()) {
      return Optional.empty();
    }
    TimeForm form = fitting.get(0).form;
    Optional<Times> reading = reading(values);
    if (reading.isPresent()) {
      return Optional.of(Guess.of(reading.get().type()));
    }
    String remark;
    if (fitting.get(0).isPartlyZoned()) {
      remark = "only some have an offset; TIMESTAMP_LTZ reads the others in the spec's time-zone";
    } else if (possible(values).isEmpty()) {
      String swapped = "MM" + form.pattern().charAt(2) + "dd" + form.pattern().substring(5);
      remark =
          "day or month could be first; for a %s, set %s to %s or %s"
              .formatted(form.kind(), format.key(form.kind().option), form.pattern(), swapped);
    } else {
      String pattern = possible(values).get(0).form.pattern();
      remark =
          "written %s, unlike the source's other columns; convert it in an expression"
              .formatted(pattern.isEmpty() ? "year first" : "as " + pattern);
    }
    return Optional.of(Guess.inDoubt(remark, first));
  }

  /** The reading that the table's patterns give, if the values fit it. */
  Optional<Times> reading(Values values) {
    return possible(values).stream()
        .filter(times -> times.form.equals(chosen.get(times.form.kind())))
        .findFirst();
  }
}
