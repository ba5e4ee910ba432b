package dev.millrace.compiler.lineage;

import java.util.List;
import java.util.stream.Stream;

/** The columns of one step in a view's tree, and what each is made of. */
record Row(List<String> names, List<List<Link>> columns) {
  static final Row EMPTY = new Row(List.of(), List.of());

  List<Link> named(String name) {
    return columns.get(names.indexOf(name));
  }

  List<Link> all() {
    return Link.merged(columns.stream().flatMap(List::stream));
  }

  List<Link> at(List<Integer> positions, Role role) {
    return Link.then(positions.stream().map(columns::get).flatMap(List::stream).toList(), role);
  }

  Row beside(Row other) {
    return new Row(
        Stream.concat(names.stream(), other.names.stream()).toList(),
        Stream.concat(columns.stream(), other.columns.stream()).toList());
  }
}
