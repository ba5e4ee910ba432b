package dev.millrace.compiler.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.millrace.compiler.diagram.Arrow;
import dev.millrace.compiler.diagram.Markup;
import dev.millrace.compiler.lineage.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** What the page shows of a source, view or sink when its box is selected. */
record PartDetails(Subject subject, Part part) {
  List<Markup> sections() {
    List<Markup> sections = new ArrayList<>();
    sections.add(
        Html.header(part.kind().word, part.name()).add(Html.description(part.description())));
    subject
        .changes()
        .map(changes -> changes.of(part))
        .ifPresent(
            own -> sections.addAll(own.section(change -> Markup.of("span").text(change.step()))));
    sections.addAll(States.section(subject.stepsOf(part), StepDetails::linkTo));
    sections.addAll(
        Html.section(
            "Columns",
            Markup.of("table", "columns"),
            part.columns().stream().map(this::column).toList()));
    sections.addAll(Html.section("Rows", Markup.of("dl", "facts"), rows()));
    sections.addAll(
        Html.section(
            "In the plan",
            Markup.of("ul"),
            subject.stepsOf(part).stream()
                .map(step -> Markup.of("li").add(StepDetails.linkTo(step)))
                .toList()));
    Excerpt yaml = part.yaml();
    if (yaml != null) {
      sections.add(Html.yaml(yaml, yaml.line()));
    }
    sections.add(Html.java(part.java()));
    return sections;
  }

  private Markup column(Part.Column column) {
    return Markup.of("tr")
        .add(
            Markup.of("td")
                .add(Html.linkToColumn(part.id(), column.name()).text(column.name()))
                .add(Html.description(column.description())),
            Markup.of("td").add(Markup.of("code").text(column.type())));
  }

  private List<Markup> rows() {
    List<Markup> facts =
        new ArrayList<>(
            Html.fact("come from", boxes(part.inputs().stream().map(Arrow::from).toList())));
    part.derivation().rows().stream()
        .collect(groupingBy(Link::role, TreeMap::new, mapping(PartDetails::linkTo, toList())))
        .forEach((role, links) -> facts.addAll(Html.fact(Roles.inWords(role), links)));
    facts.addAll(Html.fact("go to", boxes(subject.readersOf(part))));
    return facts;
  }

  private List<Markup> boxes(List<String> ids) {
    return ids.stream().distinct().map(id -> Html.linkToBox(id, subject.part(id).name())).toList();
  }

  private static Markup linkTo(Link link) {
    return Html.linkToColumn(Part.idOf(link.relation()), link.column())
        .add(Markup.of("span", "owner").text(link.relation() + "."))
        .text(link.column());
  }
}
