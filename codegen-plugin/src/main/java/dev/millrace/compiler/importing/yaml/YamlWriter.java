package dev.millrace.compiler.importing.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays a tree out as lines. */
public final class YamlWriter {
  private static final int WIDTH = 100;
  private static final String STEP = "  ";

  /** YAML looks no further than 1,024 characters for the colon of a key. */
  private static final int LONGEST_KEY = 1000;

  private final List<String> lines = new ArrayList<>();

  private YamlWriter() {}

  public static String write(Node.Mapping root) {
    YamlWriter writer = new YamlWriter();
    boolean afterSection = false;
    for (Entry entry : root.entries()) {
      boolean isSection =
          entry.value instanceof Node.Group<?> && inline(entry, lead(root, entry, "")).isEmpty();
      if (!writer.lines.isEmpty() && (isSection || afterSection || entry.isSpaced)) {
        writer.lines.add("");
      }
      writer.entry(root, entry, "");
      afterSection = isSection;
    }
    return String.join("\n", writer.lines) + "\n";
  }

  private void block(Node.Group<?> group, String indent) {
    int start = lines.size();
    for (Entry entry : group.entries()) {
      if (entry.isSpaced && lines.size() > start) {
        lines.add("");
      }
      entry(group, entry, indent);
    }
  }

  private void entry(Node.Group<?> parent, Entry entry, String indent) {
    entry.comments.forEach(comment -> comment(comment, indent));
    String lead = lead(parent, entry, indent);
    if (lead.length() > LONGEST_KEY) {
      lines.add(indent + "? " + Scalars.onOneLine(entry.key));
      lead = indent + ":";
    }
    String remark =
        entry.remarks.isEmpty()
            ? ""
            : ("  # " + Scalars.inComment(String.join("; ", entry.remarks))).stripTrailing();
    Optional<String> inline = inline(entry, lead);
    if (inline.isPresent()) {
      lines.add(lead + " " + inline.get() + remark);
    } else if (entry.value instanceof Node.Scalar scalar) {
      lines.add(lead + (scalar.text().endsWith("\n") ? " |" : " |-") + remark);
      scalar.text().lines().forEach(line -> lines.add(line.isEmpty() ? "" : indent + STEP + line));
    } else if (parent instanceof Node.Mapping) {
      lines.add(lead + remark);
      block((Node.Group<?>) entry.value, indent + STEP);
    } else {
      item(entry, indent);
    }
  }

  /** A mapping or a list in a list starts on the line of its dash, so its comments move up. */
  private void item(Entry entry, String indent) {
    entry.remarks.forEach(remark -> comment(remark, indent));
    int line = lines.size();
    block((Node.Group<?>) entry.value, indent + STEP);
    for (; lines.get(line).stripLeading().startsWith("#"); line++) {
      lines.set(line, indent + lines.get(line).stripLeading());
    }
    lines.set(line, indent + "- " + lines.get(line).substring(indent.length() + STEP.length()));
  }

  private void comment(String text, String indent) {
    for (String paragraph : text.lines().toList()) {
      String rest = Scalars.inComment(paragraph);
      int room = WIDTH - indent.length() - 2;
      for (int end; rest.length() > room && (end = rest.lastIndexOf(' ', room)) > 0; ) {
        lines.add((indent + "# " + rest.substring(0, end)).stripTrailing());
        rest = rest.substring(end + 1);
      }
      lines.add((indent + "# " + rest).stripTrailing());
    }
  }

  private static String lead(Node.Group<?> parent, Entry entry, String indent) {
    return indent + (parent instanceof Node.Mapping ? Scalars.onOneLine(entry.key) + ":" : "-");
  }

  /** The value as it stands after its key or dash, unless it takes lines of its own. */
  private static Optional<String> inline(Entry entry, String lead) {
    if (!(entry.value instanceof Node.Scalar scalar)) {
      return flow(entry.value).filter(text -> lead.length() + text.length() < WIDTH);
    } else if (scalar.alwaysQuoted()) {
      return Optional.of(Scalars.quoted(scalar.text()));
    }
    return Scalars.canBeBlock(scalar.text())
        ? Optional.empty()
        : Optional.of(Scalars.onOneLine(scalar.text()));
  }

  private static Optional<String> flow(Node node) {
    if (node instanceof Node.Scalar scalar) {
      return scalar.alwaysQuoted()
          ? Optional.of(Scalars.quoted(scalar.text()))
          : flow(scalar.text());
    }
    Node.Group<?> group = (Node.Group<?>) node;
    if (!group.prefersFlow) {
      return Optional.empty();
    }
    boolean isMapping = group instanceof Node.Mapping;
    List<String> parts = new ArrayList<>();
    for (Entry entry : group.entries()) {
      Optional<String> lead = isMapping ? flow(entry.key).map(key -> key + ": ") : Optional.of("");
      Optional<String> value = flow(entry.value);
      if (entry.hasComments() || lead.isEmpty() || value.isEmpty()) {
        return Optional.empty();
      }
      parts.add(lead.get() + value.get());
    }
    return Optional.of((isMapping ? "{%s}" : "[%s]").formatted(String.join(", ", parts)));
  }

  /** Nothing, if the text reads better outside the braces. */
  private static Optional<String> flow(String text) {
    if (Scalars.canBePlainInFlow(text)) {
      return Optional.of(text);
    }
    return Scalars.canBePlain(text) || Scalars.canBeBlock(text)
        ? Optional.empty()
        : Optional.of(Scalars.quoted(text));
  }
}
