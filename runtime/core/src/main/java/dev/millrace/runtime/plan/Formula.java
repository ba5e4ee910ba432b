package dev.millrace.runtime.plan;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.upgrade.Digest;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a column holds, however the views between the sources and it are named or cut.
 *
 * @param roots the names of the source columns that it is made of
 * @param functions the signatures of the spec's own functions in it, by class
 * @param checks for the verdict of a screen, the conditions under which it rejects a row
 */
record Formula(
    String text,
    SortedSet<String> roots,
    SortedMap<String, String> functions,
    @Nullable List<String> checks) {
  static Formula root(String column, String text) {
    return new Formula(text, new TreeSet<>(Set.of(column)), new TreeMap<>(), null);
  }

  static Formula of(String text, List<Formula> parts) {
    SortedSet<String> roots = new TreeSet<>();
    SortedMap<String, String> functions = new TreeMap<>();
    for (Formula part : parts) {
      roots.addAll(part.roots);
      functions.putAll(part.functions);
    }
    return new Formula(Digest.capped(text), roots, functions, null);
  }

  static Formula call(String name, List<Formula> operands) {
    return of(name + "(" + joined(operands, ", ") + ")", operands);
  }

  static String joined(List<Formula> formulas, String separator) {
    return formulas.stream().map(Formula::text).collect(joining(separator));
  }

  Formula worded(String words) {
    return of(words, List.of(this));
  }
}
