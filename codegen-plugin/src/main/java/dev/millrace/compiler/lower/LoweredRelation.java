package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.RelationType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source or view as code.
 *
 * @param kind "Source", "View" or "Built-in relation"
 * @param fields in the order of the columns
 * @param notes the columns' descriptions, by name
 * @param method makes the relation from the job or, in a view, from its distinct inputs
 * @param uses the inputs, each as often as the view names it
 * @param alwaysReads what the view reads whichever of its own columns are wanted
 */
public record LoweredRelation(
    Text name,
    String kind,
    String description,
    Relation<?> relation,
    List<Field> fields,
    Map<String, String> notes,
    Method method,
    List<Input> uses,
    Set<Field.Origin> alwaysReads,
    Facts facts) {

  /**
   * What else is known of a relation.
   *
   * @param key the columns that tell its rows apart over time, for a temporal join
   * @param versions the view without its {@code deduplicate}
   * @param updating the first of its own steps that changes rows after it has emitted them
   */
  public record Facts(
      Set<Flag> flags,
      List<String> key,
      @Nullable Method versions,
      @Nullable At<String> updating) {}

  /** Things that are so, or not. */
  public enum Flag {
    /** It, or something that it reads, has a problem, so it is not planned. */
    BROKEN,
    /** Something that it reads never ends. */
    UNBOUNDED,
    /** Something that it reads holds changes, which may retract rows that it never had. */
    CHANGE_DATA,
    /** It is a source whose connector gives an update without the old row. */
    UPSERTS,
    /** It, or something that it reads, calls ROW_NUMBER, of which a later filter makes a rank. */
    NUMBERED,
    /**
     * It has a condition that can stop the job, which must not see rows that its inputs leave out.
     */
    FALLIBLE_CONDITION,
    /** Its connector can look rows up, in every environment. */
    LOOKUP,
    /** In streaming mode, one of its own steps keeps state. */
    STATEFUL,
    /** One of those steps may be a ranking. */
    RANKS,
    /** It may read an input in a subquery. */
    SUBQUERY,
    /** It joins the versions of a table. */
    JOINS_AS_OF,
    /** It calls ROW_NUMBER, and has no filter that would make a rank of that. */
    NUMBERS,
    /** Its filter makes a rank of the numbers in an input, so the two are planned as one. */
    CLOSES_RANK,
    /** It can send rows to {@code rejects}. */
    REJECTS,
    /** It has a screen or a lifetime for state, which the job must be told of. */
    TRACKED
  }

  public String id() {
    return name.value();
  }

  public boolean is(Flag flag) {
    return facts.flags().contains(flag);
  }

  /** Whether the optimizer could move its condition ahead of the filters and joins of an input. */
  public boolean staysApartFrom(LoweredRelation input) {
    return is(Flag.FALLIBLE_CONDITION) && (!input.uses().isEmpty() || input.is(Flag.REJECTS));
  }

  public RelationType<?> type() {
    return relation.type();
  }

  public List<Input> inputs() {
    return uses.stream().distinct().toList();
  }

  /** The columns as a view that reads this relation under an alias sees them. */
  public List<Field> fieldsAs(String alias) {
    return fields.stream()
        .map(
            field ->
                new Field(
                    field.name(),
                    alias,
                    field.name(),
                    new Code.ColumnOf(id(), field.name()),
                    Set.of(new Field.Origin(id(), field.name())),
                    field.traits()))
        .toList();
  }

  public Scope scope() {
    return new Scope(id(), relation.table(), fieldsAs(id()));
  }
}
