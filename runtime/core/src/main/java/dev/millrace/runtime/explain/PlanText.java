package dev.millrace.runtime.explain;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Lays an explanation out for a terminal. */
final class PlanText {
  private static final int BAR = 20;
  private static final int SLOWEST_NAMED = 3;

  private final Explanation plan;
  private final Duration allBusy;
  private final StringBuilder text = new StringBuilder();

  PlanText(Explanation plan) {
    this.plan = plan;
    this.allBusy = plan.steps().stream().map(PlanText::busy).reduce(Duration.ZERO, Duration::plus);
    text.append(Words.oneLine(plan.pipeline()))
        .append(plan.isStreaming() ? ": streaming, " : ": batch, ")
        .append(Words.count(plan.steps().size(), "step"))
        .append("\n\n");
    plan.steps().forEach(this::add);
    addSummary();
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void add(Step step) {
    int width = Integer.toString(plan.steps().size()).length();
    text.append(String.format(Locale.ROOT, "%" + width + "d. ", step.number()))
        .append(step.title())
        .append(origin(step))
        .append('\n');
    List<String> lines = new ArrayList<>();
    if (!step.inputs().isEmpty() && !step.inputs().equals(List.of(step.number() - 1))) {
      lines.add(
          step.kind() == Step.Kind.JOIN && step.inputs().size() == 2
              ? "left from step "
                  + step.inputs().get(0)
                  + ", right from step "
                  + step.inputs().get(1)
              : "from " + steps(step.inputs()));
    }
    lines.addAll(step.details());
    if (step.emitsUpdates()) {
      lines.add(step.kind() == Step.Kind.SINK ? "takes updates" : "emits updates");
    }
    if (step.state() != null) {
      lines.add("state: " + step.state().inWords());
    }
    if (plan.readersOf(step).size() > 1) {
      lines.add("shared by " + steps(plan.readersOf(step)));
    }
    if (step.measure() != null) {
      lines.add(measured(step, step.measure()));
    }
    lines.forEach(line -> text.append(" ".repeat(width + 4)).append(line).append('\n'));
  }

  private void addSummary() {
    List<Integer> growing =
        plan.steps().stream()
            .filter(step -> step.state() != null && step.state().isUnbounded())
            .map(Step::number)
            .toList();
    if (!growing.isEmpty()) {
      text.append("\nState grows without bound in ").append(steps(growing)).append(".\n");
    }
    if (!allBusy.isZero()) {
      text.append("\nOf ").append(time(allBusy)).append(" of busy time, the most went to:\n");
      plan.steps().stream()
          .filter(step -> !busy(step).isZero())
          .sorted(Comparator.comparing(PlanText::busy).reversed())
          .limit(SLOWEST_NAMED)
          .forEach(
              step ->
                  text.append(String.format(Locale.ROOT, "%4d%%  step ", percent(step)))
                      .append(step.number() + ", " + step.title() + origin(step) + "\n"));
    }
  }

  private String measured(Step step, Step.Measure measure) {
    String rows =
        "=> " + Words.count(measure.rows(), "row") + (step.sink() != null ? " in" : " out");
    return measure.busy().isZero()
        ? rows
        : (rows + ", busy " + time(measure.busy()) + " (" + percent(step) + "%) ")
            .concat("#".repeat((int) Math.round(percent(step) * BAR / 100.0)))
            .stripTrailing();
  }

  private long percent(Step step) {
    return Math.round(100.0 * busy(step).toNanos() / allBusy.toNanos());
  }

  private static Duration busy(Step step) {
    return step.measure() == null ? Duration.ZERO : step.measure().busy();
  }

  private static String time(Duration time) {
    return time.toSeconds() == 0
        ? time.toMillis() + " ms"
        : String.format(Locale.ROOT, "%,.1f s", time.toMillis() / 1000.0);
  }

  private static String origin(Step step) {
    List<String> parts =
        Stream.concat(
                step.relations().stream().map(Words::oneLine),
                Stream.ofNullable(step.place()).map(place -> Words.oneLine(place.toString())))
            .toList();
    return parts.isEmpty() ? "" : "  [" + String.join(", ", parts) + "]";
  }

  private static String steps(List<Integer> numbers) {
    return (numbers.size() == 1 ? "step " : "steps ") + Words.list(numbers);
  }
}
