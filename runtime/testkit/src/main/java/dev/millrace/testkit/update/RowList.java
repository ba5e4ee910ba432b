package dev.millrace.testkit.update;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One list of expected rows in a test file, with its comments, to be written again. */
final class RowList {
  private static final Pattern COMMENT = Pattern.compile("(?<=\\s)#[^\\n]*");

  /**
   * A row of the new list.
   *
   * @param old its place in the old list, or -1
   * @param text its YAML, unless it stays as it is
   */
  record Item(int old, @Nullable String text) {}

  /** The comments of one item. */
  private static final class Notes {
    final List<String> above = new ArrayList<>();
    final List<String> inside = new ArrayList<>();
    String beside = "";
  }

  private final String text;
  private final Span key;
  private final Span list;
  private final boolean isInFlow;
  private final int start;
  private final int end;

  /** For each item, and then for what follows the last. */
  private final List<Notes> notes = new ArrayList<>();

  private String besideKey = "";

  /**
   * Finds the list's comments.
   *
   * @param isInFlow whether the key is inside braces, where a list needs brackets
   */
  RowList(String text, Span key, Span list, boolean isInFlow) {
    this.text = text;
    this.key = key;
    this.list = list;
    this.isInFlow = isInFlow;
    this.start = text.indexOf(':', key.end()) + 1;
    this.end = isInFlow ? list.end() : endOfLine(list.end());
    IntStream.rangeClosed(0, list.parts().size()).forEach(index -> notes.add(new Notes()));
    StringBuilder bare = new StringBuilder(text.substring(start, end));
    list.all()
        .filter(node -> node.scalar() != null)
        .forEach(
            scalar ->
                IntStream.range(scalar.start(), scalar.end())
                    .forEach(at -> bare.setCharAt(at - start, 'x')));
    COMMENT.matcher(bare).results().forEach(found -> note(start + found.start(), found.group()));
  }

  private void note(int at, String comment) {
    List<Span> items = list.parts();
    int next = (int) items.stream().filter(item -> item.end() <= at).count();
    String spaced = text.substring(text.substring(0, at).stripTrailing().length(), at) + comment;
    if (next < items.size() && items.get(next).start() < at) {
      notes.get(next).inside.add(comment);
    } else if (next > 0 && at < endOfLine(items.get(next - 1).end())) {
      notes.get(next - 1).beside = spaced;
    } else if (at < endOfLine(start)) {
      besideKey = spaced;
    } else {
      notes.get(next).above.add(comment);
    }
  }

  /** The whole file, with these items in the list. */
  String with(List<Item> items) {
    List<String> lines = new ArrayList<>();
    Set<Integer> kept = items.stream().map(Item::old).collect(toSet());
    for (Item item : items) {
      Notes own = item.old() < 0 ? new Notes() : notes.get(item.old());
      if (item.old() >= 0) {
        addOrphans(item.old(), kept, lines);
      }
      lines.addAll(own.above);
      String row = item.text();
      if (row == null) {
        Span old = list.parts().get(item.old());
        row = text.substring(old.start(), old.end());
        row = row.replace("\n" + " ".repeat(column(old.start())), "\n" + " ".repeat(indent() + 2));
      } else {
        lines.addAll(own.inside);
      }
      lines.add((isInFlow ? row + "," : "- " + row) + own.beside);
    }
    addOrphans(list.parts().size(), kept, lines);
    lines.addAll(notes.get(list.parts().size()).above);
    return text.substring(0, start) + written(lines, items.isEmpty()) + text.substring(end);
  }

  /** The comments of the rows just before this one that are gone. */
  private void addOrphans(int before, Set<Integer> kept, List<String> lines) {
    int first = before;
    while (first > 0 && !kept.contains(first - 1)) {
      first--;
    }
    for (Notes orphan : notes.subList(first, before)) {
      lines.addAll(orphan.above);
      lines.addAll(orphan.inside);
      if (!orphan.beside.isEmpty()) {
        lines.add(orphan.beside.strip());
      }
    }
  }

  private String written(List<String> lines, boolean isEmpty) {
    String body = lines.stream().map(line -> "\n" + " ".repeat(indent()) + line).collect(joining());
    if (!isInFlow) {
      return (isEmpty ? " []" : "") + besideKey + body;
    }
    boolean fitsOnALine = lines.size() <= 1 && !(besideKey + body).contains("#");
    return fitsOnALine
        ? " [" + StringUtils.removeEnd(body.strip(), ",") + "]"
        : " [" + besideKey + body + "\n" + " ".repeat(indent() - 2) + "]";
  }

  /** That of the old items, if they were a block. */
  private int indent() {
    int line = text.lastIndexOf('\n', key.start()) + 1;
    int margin = line;
    while (text.charAt(margin) == ' ' || text.charAt(margin) == '-') {
      margin++;
    }
    return list.isFlow()
        ? margin - line + (isInFlow ? 4 : 2)
        : column(text.lastIndexOf('-', list.start()));
  }

  private int column(int at) {
    return at - text.lastIndexOf('\n', at - 1) - 1;
  }

  private int endOfLine(int at) {
    int next = text.indexOf('\n', at);
    return next < 0 ? text.length() : next;
  }
}
