package dev.millrace.compiler.random;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An expression, as a spec says it and as DuckDB does. */
record Term(Type type, String spec, String sql, boolean isConstant) {
  private static final Pattern PLACE = Pattern.compile("#(\\d)");

  /** Puts the operands at {@code #0}, {@code #1} and so on. */
  static Term of(Type type, String spec, String sql, List<Term> operands) {
    return new Term(
        type,
        fill(spec, operands, Term::spec),
        fill(sql, operands, Term::sql),
        operands.stream().allMatch(Term::isConstant));
  }

  /** A condition that both write alike. */
  static Term condition(String both, Term... operands) {
    return of(Type.BOOLEAN, both, both, List.of(operands));
  }

  Term and(Term other) {
    return condition("#0 AND #1", this, other);
  }

  private static String fill(String form, List<Term> operands, Function<Term, String> text) {
    return PLACE
        .matcher(form)
        .replaceAll(
            place ->
                Matcher.quoteReplacement(
                    text.apply(operands.get(Integer.parseInt(place.group(1))))));
  }
}
