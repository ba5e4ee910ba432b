package dev.millrace.compiler.lineage;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How one relation comes from others.
 *
 * @param columns what each of its columns is made of, in their order
 * @param rows the columns that decide which rows it has, or their order
 */
public record Derivation(Map<String, List<Link>> columns, List<Link> rows) {
  public List<Link> of(String column) {
    return requireNonNull(columns.get(column), column);
  }

  /** The rows of both, with the columns of this one. */
  Derivation union(Derivation other) {
    Map<String, List<Link>> both = new LinkedHashMap<>();
    columns.forEach(
        (name, links) ->
            both.put(
                name,
                Link.merged(
                    Stream.concat(
                        links.stream(), other.columns.getOrDefault(name, List.of()).stream()))));
    return new Derivation(both, Link.merged(Stream.concat(rows.stream(), other.rows.stream())));
  }
}
