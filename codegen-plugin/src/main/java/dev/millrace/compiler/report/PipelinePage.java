package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Diagram;
import dev.millrace.compiler.diagram.Markup;
import dev.millrace.compiler.lineage.Link;
import java.util.List;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** The page of one pipeline: its two diagrams, and the details of each box in a template. */
final class PipelinePage {
  private PipelinePage() {}

  static String of(Subject subject, String project, Diagram flow, Diagram plan) {
    Markup body =
        Markup.of("body", "pipeline")
            .add(
                bar(subject, project),
                Markup.of("main", "diagrams")
                    .add(
                        Markup.of("div", "frame").with("id", "flow").add(flow.element()),
                        Markup.of("div", "frame")
                            .with("id", "plan")
                            .with("hidden", "")
                            .add(plan.element()),
                        Markup.of("div", "zoom")
                            .add(
                                Html.button("+", "+", "Zoom in"),
                                Html.button("−", "-", "Zoom out"),
                                Html.button("Fit", "0", "Fit the diagram to the window"))),
                Markup.of("aside")
                    .with("id", "details")
                    .with("tabindex", "-1")
                    .with("aria-label", "Details"),
                template("", new Overview(subject).sections()),
                Markup.of("template").with("id", "lineage").text(lineage(subject)));
    subject
        .parts()
        .forEach(part -> body.add(template(part.id(), new PartDetails(subject, part).sections())));
    subject
        .plan()
        .steps()
        .forEach(
            step ->
                body.add(
                    template(
                        PlanDiagram.idOf(step.number()),
                        new StepDetails(subject, step).sections())));
    return Html.page(
        subject.info().name() + " · " + project,
        body,
        "elements.js",
        "viewport.js",
        "lineage.js",
        "selection.js",
        "search.js",
        "controls.js");
  }

  private static Markup bar(Subject subject, String project) {
    return Markup.of("header", "bar")
        .add(
            Html.link("../" + Site.PAGE, project).with("class", "home"),
            Markup.of("h1").text(subject.info().name()),
            Markup.of("nav", "tabs")
                .with("aria-label", "Diagrams")
                .add(Html.link("#flow", "Flow"), Html.link("#plan", "Plan")),
            Markup.of("div", "tools")
                .add(
                    Markup.of("input")
                        .with("id", "search")
                        .with("type", "search")
                        .with("autocomplete", "off")
                        .with("aria-label", "Search")
                        .with("placeholder", "Find a box or column  ( / )"),
                    Html.themeButton()));
  }

  private static Markup template(String id, List<Markup> sections) {
    return Markup.of("template").with("data-for", id).add(sections);
  }

  /** What lineage.js reads. */
  private static String lineage(Subject subject) {
    ArrayNode parts = JsonNodeFactory.instance.arrayNode();
    for (Part part : subject.parts()) {
      ObjectNode node =
          parts
              .addObject()
              .put("id", part.id())
              .put("name", part.name())
              .put("kind", part.kind().word);
      add(part.derivation().rows(), node.putArray("rows"));
      ArrayNode columns = node.putArray("columns");
      for (Part.Column column : part.columns()) {
        add(
            part.derivation().of(column.name()),
            columns
                .addObject()
                .put("name", column.name())
                .put("definition", column.definition())
                .putArray("from"));
      }
    }
    return parts.toString();
  }

  private static void add(List<Link> links, ArrayNode list) {
    for (Link link : links) {
      list.addObject()
          .put("id", Part.idOf(link.relation()))
          .put("name", link.column())
          .put("role", Roles.inWords(link.role()));
    }
  }
}
