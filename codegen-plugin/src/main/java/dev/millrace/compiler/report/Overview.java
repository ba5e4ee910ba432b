package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.diagram.Markup;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.explain.Step;
import dev.millrace.runtime.upgrade.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the page shows of a pipeline while no box is selected. */
record Overview(Subject subject) {
  List<Markup> sections() {
    List<Markup> sections = new ArrayList<>();
    sections.add(
        Markup.of("header")
            .add(
                Markup.of("p", "kind").text("pipeline"),
                Markup.of("h2").text(subject.info().name()))
            .add(Html.description(subject.pipeline().spec().description()))
            .add(Markup.of("p", "quiet").text(counts()), Html.pills(marks())));
    subject.changes().ifPresent(changes -> sections.addAll(changes.section(this::owner)));
    sections.addAll(States.section(subject.plan().steps(), this::owner));
    Map<String, String> defaults = Masks.defaults(subject.pipeline(), subject.environment());
    sections.addAll(
        Html.section(
            "Params",
            Markup.of("table"),
            subject.info().params().stream().map(param -> param(param, defaults)).toList()));
    sections.addAll(Html.section("Getting around", Markup.of("dl", "facts"), keys()));
    sections.addAll(
        Html.section(
            "Beside this page",
            Markup.of("ul", "links"),
            Stream.of(Site.FLOW, Site.PLAN, Site.LINEAGE)
                .map(file -> Markup.of("li").add(Html.link(file, file)))
                .toList()));
    return sections;
  }

  String counts() {
    return String.join(
        ", ",
        count(Part.Kind.SOURCE),
        count(Part.Kind.VIEW),
        count(Part.Kind.SINK),
        Html.count(subject.plan().steps().size(), "step"));
  }

  List<Box.Mark> marks() {
    PipelineInfo info = subject.info();
    List<Box.Mark> marks = new ArrayList<>();
    marks.add(new Box.Mark("plain", info.isStreaming() ? "streaming" : "batch"));
    marks.add(new Box.Mark("plain", "version " + info.version()));
    if (!subject.environment().isEmpty()) {
      marks.add(new Box.Mark("plain", "in " + subject.environment()));
    }
    if (States.marks(subject.plan().steps()).contains(States.GROWS)) {
      marks.add(States.GROWS);
    }
    subject.changes().ifPresent(changes -> marks.add(changes.summary()));
    return marks;
  }

  private String count(Part.Kind kind) {
    return Html.count(
        subject.parts().stream().filter(part -> part.kind() == kind).count(), kind.word);
  }

  private Markup owner(Change change) {
    String id = Changes.idOf(change.owner());
    String name = change.owner().name();
    return subject.has(id) ? Html.linkToBox(id, name) : Markup.of("span").text(name);
  }

  private Markup owner(Step step) {
    return subject.partsOf(step).stream()
        .findFirst()
        .map(part -> Html.linkToBox(part.id(), part.name()))
        .orElseGet(() -> StepDetails.linkTo(step));
  }

  private static Markup param(Param<?> param, Map<String, String> defaults) {
    String value = defaults.get(param.name());
    return Markup.of("tr")
        .add(
            Markup.of("td")
                .add(Markup.of("code").text(param.name()))
                .add(Html.description(param.description())),
            value == null
                ? Markup.of("td").text(param.isSecret() ? "secret" : "no default")
                : Markup.of("td").add(Markup.of("code").text(value)));
  }

  private static List<Markup> keys() {
    return List.of(
        keys("select a box, or trace a column", "click"),
        keys("the box before, and the next", "[", "]"),
        keys("the box beside the selected one", "←", "↑", "↓", "→"),
        keys("go into its details; leave them", "Enter", "Esc"),
        keys("the flow, and the plan", "f", "p"),
        keys("zoom, or scroll with Ctrl; fit", "+", "-", "0"));
  }

  private static Markup keys(String meaning, String... keys) {
    return Markup.of("div")
        .add(
            Markup.of("dt").add(Stream.of(keys).map(key -> Markup.of("kbd").text(key)).toList()),
            Markup.of("dd", "quiet").text(meaning));
  }
}
