package dev.millrace.runtime.stream;

import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.types.RowKind;

/**
 * One change to a relation. An update is two: the old row as {@code UPDATE_BEFORE}, then the new
 * one as {@code UPDATE_AFTER}.
 *
 * @param <T> the class of the rows
 */
public record Change<T>(RowKind kind, T row) {
  public static <T> Change<T> insert(T row) {
    return new Change<>(RowKind.INSERT, row);
  }

  public static <T> Change<T> updateBefore(T row) {
    return new Change<>(RowKind.UPDATE_BEFORE, row);
  }

  public static <T> Change<T> updateAfter(T row) {
    return new Change<>(RowKind.UPDATE_AFTER, row);
  }

  public static <T> Change<T> delete(T row) {
    return new Change<>(RowKind.DELETE, row);
  }

  /** Flink's type information for changes to rows of this type. */
  @SuppressWarnings("unchecked") // A class literal cannot carry a type argument.
  public static <T> TypeInformation<Change<T>> typeOf(TypeInformation<T> row) {
    return Types.POJO(
        (Class<Change<T>>) (Class<?>) Change.class,
        Map.of("kind", Types.ENUM(RowKind.class), "row", row));
  }

  /** Whether the row joins the relation, rather than leaves it. */
  public boolean adds() {
    return kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER;
  }

  @Override
  public String toString() {
    return kind.shortString() + " " + row;
  }
}
