package dev.millrace.runtime.state;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Entries that are known to differ, in their order, for a reader that only goes through them. */
final class ListedMap<K, V> extends AbstractMap<K, V> {
  private final List<Entry<K, V>> entries;

  ListedMap(List<Entry<K, V>> entries) {
    this.entries = entries;
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        return entries.iterator();
      }

      @Override
      public int size() {
        return entries.size();
      }
    };
  }
}
