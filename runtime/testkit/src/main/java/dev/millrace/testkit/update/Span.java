package dev.millrace.testkit.update;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;

/**
 * A YAML node where it is written, with aliases left as they are.
 *
 * @param scalar the value, if it has no parts
 * @param parts the items of a list, or each key of a mapping and then its value
 * @param isAnchored whether other places may stand for it
 */
record Span(
    int start,
    int end,
    @Nullable String scalar,
    List<Span> parts,
    boolean isFlow,
    boolean isAnchored) {

  static Span of(String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(text.length() + 1)
            .build();
    Iterator<Event> events = new Parse(settings).parseString(text).iterator();
    // The parser counts code points.
    int[] offsets =
        IntStream.rangeClosed(0, text.length())
            .filter(at -> at == text.length() || !Character.isLowSurrogate(text.charAt(at)))
            .toArray();
    events.next();
    events.next();
    return new Reader(text, events, index -> offsets[index]).node(events.next());
  }

  private record Reader(String text, Iterator<Event> events, IntUnaryOperator offsets) {
    Span node(Event first) {
      int start = at(first.getStartMark());
      if (!(first instanceof CollectionStartEvent collection)) {
        int end = start + text.substring(start, at(first.getEndMark())).stripTrailing().length();
        return first instanceof ScalarEvent scalar
            ? new Span(
                start, end, scalar.getValue(), List.of(), false, scalar.getAnchor().isPresent())
            : new Span(start, end, "", List.of(), false, false);
      }
      List<Span> parts = new ArrayList<>();
      Event next = events.next();
      for (; !(next instanceof CollectionEndEvent); next = events.next()) {
        parts.add(node(next));
      }
      // A block ends only where the next node starts, after any comments between them.
      int end = collection.isFlow() ? at(next.getEndMark()) : parts.get(parts.size() - 1).end();
      return new Span(
          start, end, null, parts, collection.isFlow(), collection.getAnchor().isPresent());
    }

    private int at(Optional<Mark> mark) {
      return offsets.applyAsInt(mark.orElseThrow().getIndex());
    }
  }

  /** The place of a key among the parts of a mapping, or -1. */
  int indexOf(String key) {
    return IntStream.range(0, parts.size() / 2)
        .map(entry -> 2 * entry)
        .filter(index -> key.equals(parts.get(index).scalar()))
        .findFirst()
        .orElse(-1);
  }

  /** This node and all inside it. */
  Stream<Span> all() {
    return Stream.concat(Stream.of(this), parts.stream().flatMap(Span::all));
  }
}
