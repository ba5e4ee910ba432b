package dev.millrace.compiler.importing.avro;

import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;

/** What becomes of one of a schema's types. */
sealed interface AvroType {
  /**
   * A type that Flink has.
   *
   * @param remarks comments on it and on its parts
   * @param obstacle what keeps Flink from reading it from files, or nothing
   */
  record Held(LogicalType type, List<Remark> remarks, String obstacle) implements AvroType {
    static Held of(LogicalType type) {
      return new Held(type.copy(false), List.of(), "");
    }

    Held remark(String text) {
      return new Held(type, List.of(new Remark("", text)), obstacle);
    }

    Held blockedBy(String what) {
      return new Held(type, remarks, what);
    }

    /** The same remarks and obstacle, for a type that is made of this one. */
    Held as(LogicalType other) {
      return new Held(other, remarks, obstacle);
    }
  }

  /**
   * A type that Flink lacks.
   *
   * @param what such as "a type that contains itself"
   */
  record Lost(String what) implements AvroType {}

  /**
   * A comment in the spec.
   *
   * @param path the fields that lead to what it is about, each after a point
   */
  record Remark(String path, String text) {
    Remark under(String field) {
      return new Remark("." + field + path, text);
    }
  }
}
