package dev.millrace.compiler.expression;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.Token;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * The columns that an expression can name, and the table that holds them.
 *
 * @param label what messages call the table
 * @param gone names that are columns elsewhere in the view, each with the reason why it is none
 *     here
 */
public record Scope(String label, Table table, List<Field> fields, Map<String, String> gone) {
  /** A column, and how many parts of a dotted name it took to name it. */
  record Match(Field field, int parts) {}

  public Scope(String label, Table table, List<Field> fields) {
    this(label, table, fields, Map.of());
  }

  /** This scope, with a reason why these names are no columns of it. */
  public Scope without(List<Text> names, String reason) {
    Map<String, String> all = new HashMap<>(gone);
    names.forEach(name -> all.putIfAbsent(name.value(), reason));
    return new Scope(label, table, fields, all);
  }

  public List<Field> visible() {
    return fields.stream().filter(field -> !field.is(Field.Trait.HIDDEN)).toList();
  }

  public Optional<Field> named(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst();
  }

  public List<Field> with(Field.Trait trait) {
    return fields.stream().filter(field -> field.is(trait)).toList();
  }

  public LogicalType typeOf(Field field) {
    return table
        .getResolvedSchema()
        .getColumn(field.physical())
        .orElseThrow()
        .getDataType()
        .getLogicalType();
  }

  /** The column that a key names, as {@code column} or {@code relation.column}. */
  public Field column(Text name) {
    List<String> parts = partsOf(name.value());
    Match match =
        find(parts, name.location()).orElseThrow(() -> unknown(parts, name.location()).abandon());
    if (match.parts() < parts.size()) {
      throw ProblemKind.BAD_VALUE
          .at(name.location(), "this must be a column, not a field inside one")
          .abandon();
    }
    return match.field();
  }

  /** A column's name needs no backticks where it stands alone, even if it holds spaces or dots. */
  List<String> partsOf(String text) {
    if (named(text).isPresent()) {
      return List.of(text);
    }
    List<Token> tokens = Token.split(text);
    boolean dotted =
        tokens.size() % 2 == 1
            && IntStream.range(0, tokens.size())
                .allMatch(
                    index ->
                        index % 2 == 0
                            ? tokens.get(index).isName()
                            : tokens.get(index).text().equals("."));
    if (dotted) {
      return tokens.stream().filter(Token::isName).map(Token::name).toList();
    }
    return fields.stream()
        .filter(field -> field.qualifiedName().equals(text))
        .findFirst()
        .map(field -> List.of(requireNonNull(field.qualifier()), field.name()))
        .orElse(List.of(text));
  }

  /** Gives up if the name could mean two columns. */
  Optional<Match> find(List<String> parts, Location location) {
    if (parts.size() > 1) {
      for (Field field : fields) {
        if (parts.get(0).equals(field.qualifier()) && parts.get(1).equals(field.name())) {
          return Optional.of(new Match(field, 2));
        }
      }
    }
    List<Field> candidates =
        fields.stream().filter(field -> field.name().equals(parts.get(0))).toList();
    if (candidates.size() > 1) {
      throw ProblemKind.AMBIGUOUS_COLUMN
          .at(location, "more than one column is named '" + parts.get(0) + "'")
          .hint("write " + candidates.stream().map(Field::qualifiedName).collect(joining(" or ")))
          .abandon();
    }
    return candidates.stream().findFirst().map(field -> new Match(field, 1));
  }

  Problem unknown(List<String> parts, Location location) {
    String first = parts.get(0);
    if (parts.size() > 1) {
      List<String> names =
          fields.stream()
              .filter(field -> first.equals(field.qualifier()))
              .map(Field::name)
              .toList();
      if (!names.isEmpty()) {
        return missing(parts.get(1), first, names, location);
      }
      if (Suggestions.nearest(first, names()).isEmpty()) {
        return ProblemKind.UNKNOWN_RELATION
            .at(location, "no relation or alias '" + first + "' in this view")
            .hint(Suggestions.hint(first, qualifiers()));
      }
    }
    return missing(first, label, names(), location);
  }

  public Set<String> qualifiers() {
    return fields.stream()
        .map(Field::qualifier)
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  List<String> names() {
    return fields.stream().map(Field::name).distinct().toList();
  }

  private Problem missing(String name, String where, List<String> names, Location location) {
    String hint = gone.getOrDefault(name, Suggestions.hint(name, names));
    return ProblemKind.UNKNOWN_COLUMN
        .at(location, "no column '" + name + "' in " + where)
        .hint(hint);
  }
}
