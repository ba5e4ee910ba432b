package dev.millrace.compiler.report;

import dev.millrace.compiler.diagram.Markup;
import java.util.Map;

/** The first page: a card for each pipeline. */
final class IndexPage {
  private IndexPage() {}

  /** Takes the pipelines by the names of their folders. */
  static String of(String project, Map<String, Subject> subjects) {
    Markup cards = Markup.of("main", "cards");
    subjects.forEach((folder, subject) -> cards.add(card(Html.encoded(folder) + "/", subject)));
    Markup bar =
        Markup.of("header", "bar")
            .add(
                Markup.of("h1").text(project),
                Markup.of("span", "quiet").text(Html.count(subjects.size(), "pipeline")),
                Markup.of("div", "tools").add(Html.themeButton()));
    return Html.page(project, Markup.of("body").add(bar, cards));
  }

  private static Markup card(String folder, Subject subject) {
    Overview overview = new Overview(subject);
    return Markup.of("article", "card")
        .add(
            Markup.of("h2").add(Html.link(folder + Site.PAGE, subject.info().name())),
            Markup.of("img")
                .with("src", folder + Site.FLOW)
                .with("alt", "")
                .with("loading", "lazy"))
        .add(Html.description(subject.info().description()))
        .add(Markup.of("p", "quiet").text(overview.counts()), Html.pills(overview.marks()));
  }
}
