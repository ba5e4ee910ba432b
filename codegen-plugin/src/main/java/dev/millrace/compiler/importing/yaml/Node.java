package dev.millrace.compiler.importing.yaml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A YAML value that is to be written. */
public sealed interface Node {
  /** Text, which gets quotes only if it needs them. */
  static Node text(String text) {
    return new Scalar(text, false);
  }

  static Node quoted(String text) {
    return new Scalar(text, true);
  }

  static Mapping mapping() {
    return new Mapping(false);
  }

  /** A mapping that is written on one line, if it reads well there. */
  static Mapping flowMapping() {
    return new Mapping(true);
  }

  static Sequence list() {
    return new Sequence(false);
  }

  /** A list that is written on one line, if it reads well there. */
  static Sequence flowList() {
    return new Sequence(true);
  }

  /** A single value. */
  record Scalar(String text, boolean alwaysQuoted) implements Node {}

  /**
   * A mapping or a list. One that is empty is not written, and neither is its key.
   *
   * @param <T> its own type, so that calls chain
   */
  abstract sealed class Group<T extends Group<T>> implements Node {
    final boolean prefersFlow;
    private final List<Entry> entries = new ArrayList<>();

    private Group(boolean prefersFlow) {
      this.prefersFlow = prefersFlow;
    }

    /** Adds a comment above the last entry. */
    public T comment(String text) {
      last().comments.add(text);
      return self();
    }

    /** Adds a comment at the end of the last entry's first line. */
    public T remark(String text) {
      last().remarks.add(text);
      return self();
    }

    /** Puts an empty line above the last entry. */
    public T spaced() {
      last().isSpaced = true;
      return self();
    }

    public boolean isEmpty() {
      return entries().isEmpty();
    }

    List<Entry> entries() {
      return entries.stream()
          .filter(entry -> !(entry.value instanceof Group<?> group && group.isEmpty()))
          .toList();
    }

    T append(String key, Node value) {
      entries.add(new Entry(key, value));
      return self();
    }

    abstract T self();

    private Entry last() {
      return entries.get(entries.size() - 1);
    }
  }

  /** Values by their keys, in the order in which they were put. */
  final class Mapping extends Group<Mapping> {
    private final Set<String> keys = new HashSet<>();

    private Mapping(boolean prefersFlow) {
      super(prefersFlow);
    }

    public Mapping put(String key, String text) {
      return put(key, text(text));
    }

    public Mapping put(String key, Node value) {
      if (!keys.add(key)) {
        throw new IllegalArgumentException("The key '" + key + "' is put twice");
      }
      return append(key, value);
    }

    @Override
    Mapping self() {
      return this;
    }
  }

  /** Values in order. */
  final class Sequence extends Group<Sequence> {
    private Sequence(boolean prefersFlow) {
      super(prefersFlow);
    }

    public Sequence add(String text) {
      return add(text(text));
    }

    public Sequence add(Node value) {
      return append("", value);
    }

    public Sequence addAll(Collection<String> texts) {
      texts.forEach(this::add);
      return this;
    }

    @Override
    Sequence self() {
      return this;
    }
  }
}
