package dev.millrace.compiler.sql;

import dev.millrace.compiler.spec.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.SqlParserPos;

/** SQL that has been edited, and still knows where each character stood in the spec. */
public final class MappedText {
  /** Puts other text in the place of a stretch. */
  public record Edit(int start, int end, String replacement) {}

  private final Text source;
  private final String text;

  /** For each character, the stretch of the source's value that it came from. */
  private final int[] starts;

  private final int[] ends;

  private MappedText(Text source, String text, int[] starts, int[] ends) {
    this.source = source;
    this.text = text;
    this.starts = starts;
    this.ends = ends;
  }

  public static MappedText of(Text source) {
    int length = source.value().length();
    return new MappedText(
        source,
        source.value(),
        IntStream.range(0, length).toArray(),
        IntStream.rangeClosed(1, length).toArray());
  }

  public String text() {
    return text;
  }

  public Text source() {
    return source;
  }

  /** Applies edits that do not overlap. */
  public MappedText edit(Collection<Edit> edits) {
    StringBuilder edited = new StringBuilder();
    IntStream.Builder newStarts = IntStream.builder();
    IntStream.Builder newEnds = IntStream.builder();
    int done = 0;
    List<Edit> ordered = new ArrayList<>(edits);
    ordered.sort(Comparator.comparingInt(Edit::start));
    ordered.add(new Edit(text.length(), text.length(), ""));
    for (Edit edit : ordered) {
      for (; done < edit.start(); done++) {
        edited.append(text.charAt(done));
        newStarts.add(starts[done]);
        newEnds.add(ends[done]);
      }
      edited.append(edit.replacement());
      for (int index = 0; index < edit.replacement().length(); index++) {
        newStarts.add(sourceStart(edit.start()));
        newEnds.add(edit.end() > edit.start() ? ends[edit.end() - 1] : sourceStart(edit.start()));
      }
      done = edit.end();
    }
    return new MappedText(
        source, edited.toString(), newStarts.build().toArray(), newEnds.build().toArray());
  }

  public MappedText wrap(String before, String after) {
    return edit(List.of(new Edit(0, 0, before), new Edit(text.length(), text.length(), after)));
  }

  /** An edit that replaces a node which was parsed from this text. */
  public Edit replace(SqlParserPos position, String replacement) {
    return new Edit(start(position), end(position), replacement);
  }

  /** What the author typed for a node, with its place. */
  public Text typed(SqlParserPos position) {
    if (position.getLineNum() <= 0) {
      return source;
    }
    return typed(start(position), end(position));
  }

  public Text typed(int start, int end) {
    int from = sourceStart(start);
    int to = end > start && end <= ends.length ? ends[end - 1] : source.value().length();
    return to > from ? source.slice(from, to) : source;
  }

  private int sourceStart(int offset) {
    return offset < starts.length ? starts[offset] : source.value().length();
  }

  private int start(SqlParserPos position) {
    return offset(position.getLineNum(), position.getColumnNum());
  }

  private int end(SqlParserPos position) {
    return Math.min(
        text.length(), offset(position.getEndLineNum(), position.getEndColumnNum()) + 1);
  }

  private int offset(int line, int column) {
    int lineStart = 0;
    for (int passed = 1; passed < line; passed++) {
      lineStart = text.indexOf('\n', lineStart) + 1;
    }
    return Math.min(text.length(), lineStart + Math.max(0, column - 1));
  }
}
