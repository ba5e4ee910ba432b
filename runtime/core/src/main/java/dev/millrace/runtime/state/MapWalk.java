package dev.millrace.runtime.state;

import java.util.Iterator;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the cached or the stored entries of a map. Many readers want only the keys, or the
 * values of a few, so each is decoded when it is asked for.
 */
final class MapWalk<S, K, V> implements Iterator<Map.Entry<K, V>> {
  /** Takes the changes that are made on the way. */
  interface Editor<K, V> {
    void set(K key, @Nullable V value, boolean stays);
  }

  private final Iterator<S> entries;
  private final Function<S, K> keys;
  private final Function<S, @Nullable V> values;
  private final Editor<K, V> editor;
  private @Nullable Visited last;

  MapWalk(
      Iterator<S> entries,
      Function<S, K> keys,
      Function<S, @Nullable V> values,
      Editor<K, V> editor) {
    this.entries = entries;
    this.keys = keys;
    this.values = values;
    this.editor = editor;
  }

  /** One part of each entry. */
  static <E, T> Iterator<T> showing(Iterator<E> entries, Function<E, T> part) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return entries.hasNext();
      }

      @Override
      public T next() {
        return part.apply(entries.next());
      }

      @Override
      public void remove() {
        entries.remove();
      }
    };
  }

  @Override
  public boolean hasNext() {
    return entries.hasNext();
  }

  @Override
  public Map.Entry<K, V> next() {
    last = new Visited(entries.next());
    return last;
  }

  @Override
  public void remove() {
    if (last == null) {
      throw new IllegalStateException("there is no entry to remove");
    }
    editor.set(last.getKey(), null, false);
    last = null;
  }

  private final class Visited implements Map.Entry<K, V> {
    private final S entry;
    private boolean isDecoded;
    private @Nullable V value;

    Visited(S entry) {
      this.entry = entry;
    }

    @Override
    public K getKey() {
      return keys.apply(entry);
    }

    /** It is the same object each time, as a caller may change it and then set it. */
    @Override
    public @Nullable V getValue() {
      if (!isDecoded) {
        isDecoded = true;
        value = values.apply(entry);
      }
      return value;
    }

    @Override
    public @Nullable V setValue(V next) {
      V before = getValue();
      value = next;
      editor.set(getKey(), next, true);
      return before;
    }
  }
}
