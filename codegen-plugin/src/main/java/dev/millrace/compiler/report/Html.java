package dev.millrace.compiler.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import dev.millrace.compiler.diagram.Assets;
import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.diagram.Diagram;
import dev.millrace.compiler.diagram.Markup;
import dev.millrace.compiler.emit.Listings;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** The frame of every page, and the pieces that pages share. */
final class Html {
  private Html() {}

  /** Its policy lets the browser run this script and style alone, and fetch nothing from afar. */
  static String page(String title, Markup body, String... scripts) {
    String style = Diagram.style() + Assets.text(Html.class, "page.css");
    String script =
        Stream.concat(Stream.of("theme.js"), Stream.of(scripts))
            .map(name -> Assets.text(Html.class, name))
            .collect(joining("\n", "\"use strict\";\n", ""));
    String policy =
        "default-src 'none'; img-src 'self' file: data:; style-src %s; script-src %s"
            .formatted(digest(style), digest(script));
    Markup head =
        Markup.of("head")
            .add(
                Markup.of("meta").with("charset", "utf-8"),
                Markup.of("meta")
                    .with("http-equiv", "Content-Security-Policy")
                    .with("content", policy),
                Markup.of("meta")
                    .with("name", "viewport")
                    .with("content", "width=device-width, initial-scale=1"),
                Markup.of("link").with("rel", "icon").with("href", "data:,"),
                Markup.of("title").text(title),
                Markup.code("style", style));
    return "<!DOCTYPE html>\n"
        + Markup.of("html").with("lang", "en").add(head, body.add(Markup.code("script", script)))
        + "\n";
  }

  static Markup themeButton() {
    return Markup.of("button").with("id", "theme").text("Light / dark");
  }

  /** A button that does what a key does. */
  static Markup button(String text, String key, String label) {
    return Markup.of("button")
        .with("data-key", key)
        .with("aria-label", label)
        .with("title", label + " (" + key + ")")
        .text(text);
  }

  static Markup link(String address, String text) {
    return Markup.of("a").with("href", address).text(text);
  }

  static Markup linkToBox(String id, String text) {
    return link("#box=" + encoded(id), text);
  }

  static Markup linkToColumn(String id, String column) {
    return Markup.of("a").with("href", "#box=" + encoded(id) + "&column=" + encoded(column));
  }

  static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  static Markup pill(Box.Mark mark) {
    return Markup.of("span", "pill " + mark.look()).text(mark.text());
  }

  static Markup pills(List<Box.Mark> marks) {
    return Markup.of("p", "pills").add(marks.stream().map(Html::pill).toList());
  }

  /** Nothing for an empty text. */
  static List<Markup> description(String text) {
    return text.isBlank()
        ? List.of()
        : List.of(Markup.of("p", "description searched").with("dir", "auto").text(text.strip()));
  }

  /** The top of a box's details. */
  static Markup header(String kind, String title) {
    return Markup.of("header")
        .add(
            Markup.of("div", "turn")
                .add(
                    button("Wide", "w", "Widen or narrow the details"),
                    button("←", "[", "Previous box"),
                    button("→", "]", "Next box")),
            Markup.of("p", "kind").text(kind),
            Markup.of("h2").text(title));
  }

  /** A heading above some items, or nothing if there are none. */
  static List<Markup> section(String title, Markup holder, List<Markup> items) {
    return items.isEmpty()
        ? List.of()
        : List.of(Markup.of("section").add(Markup.of("h3").text(title), holder.add(items)));
  }

  /** An item of a list of entries: a link, perhaps with badges, above a line of text. */
  static Markup entry(Markup link, List<Box.Mark> marks, String text) {
    return Markup.of("li")
        .add(link)
        .add(marks.stream().map(Html::pill).toList())
        .add(Markup.of("p").text(text));
  }

  /** A row of a list of facts, or nothing if there are no links. */
  static List<Markup> fact(String name, List<Markup> links) {
    Markup items =
        Markup.of("ul", "links")
            .add(links.stream().map(link -> Markup.of("li").add(link)).toList());
    return links.isEmpty()
        ? List.of()
        : List.of(Markup.of("div").add(Markup.of("dt").text(name), Markup.of("dd").add(items)));
  }

  /** A line other than the first stands out. */
  static Markup yaml(Excerpt yaml, int line) {
    Markup lines = Markup.of("pre", "yaml searched");
    int number = yaml.line();
    for (String text : yaml.text().lines().toList()) {
      lines.add(
          Markup.of("code", number == line && line != yaml.line() ? "meant" : "")
              .text(text.isEmpty() ? "\n" : text));
      number++;
    }
    return listing("YAML", yaml.file() + ":" + line, lines);
  }

  static Markup java(Listings.Listing java) {
    return listing(
        "Java", java.file(), Markup.of("pre", "java").add(Markup.of("code").text(java.text())));
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static Markup listing(String title, String place, Markup code) {
    return Markup.of("details")
        .with("open", "")
        .add(Markup.of("summary").text(title).add(Markup.of("span", "quiet").text(place)), code);
  }

  private static String digest(String code) {
    return "'sha256-"
        + Base64.getEncoder().encodeToString(Hashing.sha256().hashString(code, UTF_8).asBytes())
        + "'";
  }
}
