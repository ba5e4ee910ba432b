package dev.millrace.compiler.importing.avro;

import dev.millrace.compiler.importing.avro.AvroType.Held;
import dev.millrace.compiler.importing.avro.AvroType.Lost;
import dev.millrace.compiler.importing.avro.AvroType.Remark;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;

/** Reads the types of one schema, and remembers those that have names. */
final class AvroSchema {
  /** A record that is used twice in each of many others doubles each time. */
  private static final int MAX_PARTS = 20_000;

  /** A field of a record that Flink can hold. */
  record Field(JsonValue name, String doc, Held held) {}

  /** A record's fields. Those that are left out have a remark each. */
  record Fields(JsonValue schema, List<Field> kept, List<Remark> leftOut) {}

  private final Problems problems;
  private final Map<String, AvroType> named = new HashMap<>();
  private final IdentityHashMap<JsonValue, Fields> records = new IdentityHashMap<>();

  AvroSchema(Problems problems) {
    this.problems = problems;
  }

  /**
   * The record that a file describes. In a list of schemas it is the last, which uses the others.
   */
  Fields root(JsonValue schema) {
    List<JsonValue> all = schema.isArray() ? schema.items() : List.of(schema);
    all.stream().filter(JsonValue::isObject).forEach(each -> type(each, ""));
    return all.stream()
        .flatMap(each -> Stream.ofNullable(records.get(each)))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> schema.wrong("the schema is no record, so it has no columns"));
  }

  private AvroType type(JsonValue schema, String namespace) {
    if (schema.isArray()) {
      return union(schema, namespace);
    }
    JsonValue kind = schema.isObject() ? schema.required("type") : schema;
    if (kind.isObject() || kind.isArray()) {
      return type(kind, namespace);
    }
    return switch (schema.isObject() ? kind.text() : "") {
      case "record", "error" -> record(schema, fullName(schema, namespace));
      case "enum" -> define(fullName(schema, namespace), symbols(schema));
      case "fixed" ->
          define(fullName(schema, namespace), Primitives.of("fixed", schema).orElseThrow());
      case "array" -> {
        AvroType items = type(schema.required("items"), namespace);
        yield items instanceof Held held ? held.as(new ArrayType(false, held.type())) : items;
      }
      case "map" -> {
        AvroType values = type(schema.required("values"), namespace);
        yield values instanceof Held held
            ? held.as(new MapType(false, VarCharType.STRING_TYPE, held.type()))
            : values;
      }
      default ->
          kind.text().equals("null")
              ? new Lost("a type that is always null")
              : Primitives.of(kind.text(), schema)
                  .map(AvroType.class::cast)
                  .orElseGet(() -> reference(kind, namespace));
    };
  }

  private static Held symbols(JsonValue schema) {
    List<String> symbols =
        schema.required("symbols").items().stream().map(JsonValue::text).toList();
    return Held.of(VarCharType.STRING_TYPE)
        .remark("one of " + StringUtils.abbreviate(String.join(", ", symbols), 200))
        .blockedBy("an enum");
  }

  private AvroType reference(JsonValue name, String namespace) {
    AvroType type = named.getOrDefault(namespace + "." + name.text(), named.get(name.text()));
    if (type == null) {
      List<String> known =
          Stream.concat(Primitives.NAMES.stream(), named.keySet().stream()).toList();
      throw ProblemKind.CANNOT_IMPORT
          .at(name.location(), "no type '" + name.text() + "' is defined before this")
          .hint(
              name.text().matches("[a-z]+")
                  ? Suggestions.hint(name.text(), known)
                  : "if it is in another file, import one file with a list of both: [OTHER, THIS]")
          .abandon();
    }
    return type;
  }

  private AvroType union(JsonValue schema, String namespace) {
    List<JsonValue> branches = schema.items().stream().filter(branch -> !isNull(branch)).toList();
    List<AvroType> types = branches.stream().map(branch -> type(branch, namespace)).toList();
    AvroType type =
        switch (types.size()) {
          case 0 -> new Lost("a type that is always null");
          case 1 -> types.get(0);
          default -> Primitives.widest(types);
        };
    return type instanceof Held held && branches.size() < schema.items().size()
        ? held.as(held.type().copy(true))
        : type;
  }

  private static boolean isNull(JsonValue branch) {
    return branch.text().equals("null") || branch.text("type").equals("null");
  }

  private AvroType record(JsonValue schema, String fullName) {
    define(fullName, new Lost("a type that contains itself"));
    Fields fields = fields(schema, fullName.substring(0, Math.max(0, fullName.lastIndexOf('.'))));
    records.put(schema, fields);
    List<RowType.RowField> row = new ArrayList<>();
    List<Remark> remarks = new ArrayList<>();
    String obstacle = "";
    for (Field field : fields.kept()) {
      String name = field.name().text();
      row.add(new RowType.RowField(name, field.held().type()));
      if (!field.doc().isEmpty()) {
        remarks.add(new Remark("", field.doc()).under(name));
      }
      field.held().remarks().forEach(remark -> remarks.add(remark.under(name)));
      obstacle = obstacle.isEmpty() ? field.held().obstacle() : obstacle;
    }
    remarks.addAll(fields.leftOut());
    RowType type = new RowType(false, row);
    if (parts(type) > MAX_PARTS) {
      throw schema
          .required("name")
          .wrong("written out, the record has more than %d fields".formatted(MAX_PARTS));
    }
    return define(
        fullName,
        row.isEmpty() ? new Lost("a record without fields") : new Held(type, remarks, obstacle));
  }

  private Fields fields(JsonValue record, String namespace) {
    Fields fields = new Fields(record, new ArrayList<>(), new ArrayList<>());
    Set<String> names = new HashSet<>();
    for (JsonValue field : record.required("fields").items()) {
      JsonValue name = field.required("name");
      if (!name.text().matches("[\\p{L}_][\\p{L}\\p{N}_]{0,119}")) {
        throw name.wrong(
            "a field's name has up to 120 letters, digits and '_', and no digit first");
      } else if (!names.add(name.text())) {
        throw name.wrong("the record has two fields named '" + name.text() + "'");
      }
      AvroType type = type(field.required("type"), namespace);
      if (type instanceof Held held) {
        fields.kept().add(new Field(name, field.text("doc").strip(), held));
      } else {
        String reason = "left out, since Flink cannot hold " + ((Lost) type).what();
        fields.leftOut().add(new Remark("", reason).under(name.text()));
        problems.add(
            ProblemKind.IMPORT_DIFFERS.at(name.location(), "'" + name.text() + "' is " + reason));
      }
    }
    return fields;
  }

  private static long parts(LogicalType type) {
    return 1 + type.getChildren().stream().mapToLong(AvroSchema::parts).sum();
  }

  private AvroType define(String fullName, AvroType type) {
    named.put(fullName, type);
    return type;
  }

  private static String fullName(JsonValue schema, String enclosing) {
    String name = schema.required("name").text();
    String namespace =
        schema.members().containsKey("namespace") ? schema.text("namespace") : enclosing;
    return name.contains(".") || namespace.isEmpty() ? name : namespace + "." + name;
  }
}
