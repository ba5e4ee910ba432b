package dev.millrace.compiler.lineage;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** One use of a column of a source or view. */
public record Link(String relation, String column, Role role) {
  /** These columns, once the value that they make has a further role. */
  static List<Link> then(Collection<Link> links, Role later) {
    return merged(
        links.stream().map(link -> new Link(link.relation, link.column, link.role.then(later))));
  }

  /**
   * Each use once. Of the ways in which a value goes into a result, the one that changes it most.
   */
  static List<Link> merged(Stream<Link> links) {
    Map<Link, Link> merged = new LinkedHashMap<>();
    links.forEach(
        link ->
            merged.merge(
                link.role.isDirect() ? new Link(link.relation, link.column, Role.IDENTITY) : link,
                link,
                BinaryOperator.maxBy(Comparator.comparing(Link::role))));
    return List.copyOf(merged.values());
  }
}
