package dev.millrace.compiler.report;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.diagram.Markup;
import dev.millrace.runtime.explain.State;
import dev.millrace.runtime.explain.Step;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.util.TimeUtils;

/** Shows the state that steps keep. */
final class States {
  static final Box.Mark GROWS = new Box.Mark("grows", "state grows without bound");

  private States() {}

  /** One for each way in which the state of these steps varies in size, the most costly first. */
  static List<Box.Mark> marks(List<Step> steps) {
    return steps.stream()
        .flatMap(step -> Stream.ofNullable(step.state()))
        .filter(state -> state.retention() != State.Retention.FIXED)
        .sorted(Comparator.comparing(State::retention))
        .map(States::mark)
        .distinct()
        .toList();
  }

  /** An entry for each of these steps that keeps state, under the link that is given for it. */
  static List<Markup> section(List<Step> steps, Function<Step, Markup> link) {
    return Html.section(
        "State",
        Markup.of("ul", "entries"),
        steps.stream()
            .filter(step -> step.state() != null)
            .sorted(Comparator.comparing(step -> requireNonNull(step.state()).retention()))
            .map(
                step ->
                    Html.entry(
                        link.apply(step),
                        List.of(mark(requireNonNull(step.state()))),
                        StringUtils.capitalize(requireNonNull(step.state()).holds()) + "."))
            .toList());
  }

  private static Box.Mark mark(State state) {
    return switch (state.retention()) {
      case FOR_EVER -> GROWS;
      case EXPIRES ->
          new Box.Mark(
              "plain",
              "state expires after "
                  + TimeUtils.formatWithHighestUnit(requireNonNull(state.lifetime())));
      case BY_TIME -> new Box.Mark("plain", "state is cleared as time passes");
      case FIXED -> new Box.Mark("plain", "state of a fixed size");
    };
  }
}
