package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Markup;
import dev.millrace.runtime.explain.Step;
import java.util.ArrayList;
import java.util.List;

/** What the page shows of a step of the plan when its box is selected. */
record StepDetails(Subject subject, Step step) {
  static Markup linkTo(Step step) {
    return Html.linkToBox(PlanDiagram.idOf(step.number()), step.number() + ". " + step.title());
  }

  List<Markup> sections() {
    List<Markup> sections = new ArrayList<>();
    sections.add(
        Html.header("step " + step.number() + " of " + subject.plan().steps().size(), step.title())
            .add(Html.pills(PlanDiagram.marksOf(step, subject))));
    sections.addAll(
        Html.section(
            "What it does",
            Markup.of("ul", "lines searched"),
            subject.detailsOf(step).stream().map(detail -> Markup.of("li").text(detail)).toList()));
    if (step.state() != null) {
      sections.addAll(
          Html.section(
              "State", Markup.of("div"), List.of(Markup.of("p").text(step.state().inWords()))));
    }
    sections.addAll(Html.section("Rows", Markup.of("dl", "facts"), rows()));
    List<Part> parts = subject.partsOf(step);
    sections.addAll(
        Html.section(
            "In the flow",
            Markup.of("ul", "links"),
            parts.stream()
                .map(part -> Markup.of("li").add(Html.linkToBox(part.id(), part.name())))
                .toList()));
    Excerpt yaml = parts.isEmpty() ? null : parts.get(0).yaml();
    if (yaml != null) {
      int line = step.place() == null ? yaml.line() : step.place().line();
      sections.add(Html.yaml(yaml, line));
    }
    return sections;
  }

  private List<Markup> rows() {
    List<Markup> facts = new ArrayList<>();
    if (PlanDiagram.hasSides(step)) {
      add("left from", step.inputs().subList(0, 1), facts);
      add("right from", step.inputs().subList(1, 2), facts);
    } else {
      add("come from", step.inputs(), facts);
    }
    add("go to", subject.plan().readersOf(step), facts);
    return facts;
  }

  private void add(String words, List<Integer> steps, List<Markup> facts) {
    facts.addAll(
        Html.fact(
            words, steps.stream().map(subject.plan()::step).map(StepDetails::linkTo).toList()));
  }
}
