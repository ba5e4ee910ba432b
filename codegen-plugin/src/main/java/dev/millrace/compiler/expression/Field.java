package dev.millrace.compiler.expression;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.sql.SqlNames;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column that an expression can name.
 *
 * @param qualifier the relation or alias that it may be named with
 * @param physical its name in the Flink table, which is unique there
 * @param reference the code that stands for it
 * @param origins the columns of the view's inputs, or of its own source, that it is computed from
 */
public record Field(
    String name,
    @Nullable String qualifier,
    String physical,
    Code reference,
    Set<Origin> origins,
    Set<Trait> traits) {

  /** A column of a source or view. */
  public record Origin(String relation, String column) {}

  /** What else is known of a column. */
  public enum Trait {
    /** Watermarks advance with it. */
    EVENT_TIME,
    /** It has been through a step that no time attribute survives. */
    UNTIMED,
    /** Its rows never arrive behind the watermark, as with those that a window emits. */
    PUNCTUAL,
    /** The start or end of the window that a row belongs to. */
    WINDOW_BOUND,
    /**
     * Computing it can stop the job, so it must not be computed for rows that its view leaves out.
     */
    FALLIBLE,
    /** It is in the result only if it is selected by name. */
    HIDDEN,
    /** Its definition has a problem, so nothing that reads it is checked. */
    BROKEN
  }

  /** A column that a step makes. */
  public static Field made(String name, Set<Origin> origins, Trait... traits) {
    return new Field(name, null, name, new Code.StepColumn(name), origins, Set.of(traits));
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** This column, after a step has given it a name. */
  public Field renamed(String newName) {
    if (newName.equals(physical) && newName.equals(name)) {
      return this;
    }
    return new Field(
        newName,
        newName.equals(name) ? qualifier : null,
        newName,
        new Code.StepColumn(newName),
        origins,
        traits);
  }

  public Field with(Trait trait) {
    return withTraits(Stream.concat(traits.stream(), Stream.of(trait)));
  }

  public Field without(Trait... dropped) {
    return withTraits(traits.stream().filter(trait -> !List.of(dropped).contains(trait)));
  }

  /** This column, after a step that no time attribute survives. */
  public Field untimed() {
    return without(Trait.EVENT_TIME, Trait.WINDOW_BOUND).with(Trait.UNTIMED);
  }

  /** The same column in SQL and in the Table API. */
  public String sql() {
    return SqlNames.quote(physical);
  }

  public String qualifiedName() {
    return qualifier == null ? name : qualifier + "." + name;
  }

  private Field withTraits(Stream<Trait> all) {
    return new Field(
        name, qualifier, physical, reference, origins, all.collect(Collectors.toUnmodifiableSet()));
  }
}
