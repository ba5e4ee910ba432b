package dev.millrace.compiler.random;

import static dev.millrace.compiler.random.Type.ARRAY;
import static dev.millrace.compiler.random.Type.BOOLEAN;
import static dev.millrace.compiler.random.Type.DATE;
import static dev.millrace.compiler.random.Type.DECIMAL;
import static dev.millrace.compiler.random.Type.DOUBLE;
import static dev.millrace.compiler.random.Type.INSTANT;
import static dev.millrace.compiler.random.Type.TEXT;
import static dev.millrace.compiler.random.Type.TIMESTAMP;
import static dev.millrace.compiler.random.Type.WHOLE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Draws expressions over some columns. None can fail, and none grows fast enough to overflow. */
final class Terms {
  private record Form(Type type, String spec, String sql, List<Type> operands) {}

  private static final List<Form> FORMS =
      Stream.concat(
              Stream.of(
                  same(WHOLE, "(#0 + #1)", WHOLE, WHOLE),
                  same(WHOLE, "(#0 - #1)", WHOLE, WHOLE),
                  same(WHOLE, "(#0 * MOD(#1, 4))", WHOLE, WHOLE),
                  form(WHOLE, "(#0 / NULLIF(#1, 0))", "(#0 // NULLIF(#1, 0))", WHOLE, WHOLE),
                  same(WHOLE, "(#0 % 3)", WHOLE),
                  same(WHOLE, "ABS(#0)", WHOLE),
                  same(WHOLE, "(-(#0))", WHOLE),
                  same(WHOLE, "CAST(#0 AS BIGINT)", WHOLE),
                  form(WHOLE, "CAST(MOD(#0, 100) AS SMALLINT)", "(#0 % 100)", WHOLE),
                  form(WHOLE, "CAST(#0 AS BIGINT)", "trunc(#0)::BIGINT", DECIMAL),
                  same(WHOLE, "CAST(#0 AS INT)", BOOLEAN),
                  form(
                      WHOLE,
                      "TRY_CAST(LEFT(#0, 1) AS INT)",
                      "TRY_CAST(regexp_extract(#0, '^[0-9]') AS INT)",
                      TEXT),
                  form(WHOLE, "CHAR_LENGTH(#0)", "length(#0)", TEXT),
                  same(WHOLE, "POSITION('b' IN #0)", TEXT),
                  same(WHOLE, "EXTRACT(SECOND FROM #0)", TIMESTAMP),
                  same(WHOLE, "EXTRACT(DAY FROM #0)", DATE),
                  same(WHOLE, "MONTH(#0)", DATE),
                  form(WHOLE, "TIMESTAMPDIFF(DAY, #0, #1)", "(#1 - #0)", DATE, DATE),
                  form(WHOLE, "CARDINALITY(#0)", "len(#0)", ARRAY),
                  same(WHOLE, "#0[2]", ARRAY),
                  same(DECIMAL, "(#0 + #1)", DECIMAL, DECIMAL),
                  same(DECIMAL, "(#0 - #1)", DECIMAL, WHOLE),
                  same(DECIMAL, "(#0 * MOD(#1, 4))", DECIMAL, WHOLE),
                  same(DECIMAL, "CAST(#0 * 0.15 AS DECIMAL(18, 2))", DECIMAL),
                  same(DECIMAL, "CAST(#0 AS DECIMAL(18, 2))", WHOLE),
                  same(DECIMAL, "CAST(ROUND(#0, 1) AS DECIMAL(18, 2))", DECIMAL),
                  same(DECIMAL, "ABS(#0)", DECIMAL),
                  same(DOUBLE, "(CAST(#0 AS DOUBLE) / 4)", WHOLE),
                  same(DOUBLE, "(#0 + #1)", DOUBLE, WHOLE),
                  same(TEXT, "(#0 || #1)", TEXT, TEXT),
                  same(TEXT, "UPPER(#0)", TEXT),
                  same(TEXT, "LOWER(#0)", TEXT),
                  same(TEXT, "TRIM(#0)", TEXT),
                  same(TEXT, "SUBSTRING(#0 FROM 2 FOR 3)", TEXT),
                  same(TEXT, "REPLACE(#0, 'a', 'xy')", TEXT),
                  same(TEXT, "CONCAT_WS('-', #0, #1)", TEXT, TEXT),
                  form(TEXT, "CAST(#0 AS STRING)", "CAST(#0 AS VARCHAR)", WHOLE),
                  form(TEXT, "CAST(#0 AS STRING)", "CAST(#0 AS VARCHAR)", DATE),
                  form(TEXT, "DATE_FORMAT(#0, 'dd HH:mm')", "strftime(#0, '%d %H:%M')", TIMESTAMP),
                  same(BOOLEAN, "(#0 AND #1)", BOOLEAN, BOOLEAN),
                  same(BOOLEAN, "(#0 OR #1)", BOOLEAN, BOOLEAN),
                  same(BOOLEAN, "(#0 OR NOT #1)", BOOLEAN, BOOLEAN),
                  same(BOOLEAN, "(NOT #0)", BOOLEAN),
                  same(BOOLEAN, "(#0 IS NOT TRUE)", BOOLEAN),
                  same(BOOLEAN, "(#0 IS FALSE)", BOOLEAN),
                  same(BOOLEAN, "(#0 < #1)", WHOLE, DECIMAL),
                  same(BOOLEAN, "(#0 IN (1, 2, 5))", WHOLE),
                  same(BOOLEAN, "(#0 NOT IN (0, 3))", WHOLE),
                  same(BOOLEAN, "(#0 IN ('a', 'b ', 'a long one'))", TEXT),
                  same(BOOLEAN, "(#0 LIKE 'a%')", TEXT),
                  same(BOOLEAN, "(#0 NOT LIKE '_b%')", TEXT),
                  same(DATE, "CAST(#0 AS DATE)", TIMESTAMP),
                  form(DATE, "(#0 + INTERVAL '15' DAY)", "(#0 + 15)", DATE),
                  form(DATE, "(#0 + INTERVAL '1' MONTH)", "(#0 + INTERVAL 1 MONTH)::DATE", DATE),
                  same(TIMESTAMP, "(#0 - INTERVAL '20' SECOND)", TIMESTAMP),
                  form(
                      TIMESTAMP,
                      "FLOOR(#0 TO MINUTE)",
                      "date_trunc('minute', #0)::TIMESTAMP",
                      TIMESTAMP),
                  form(TIMESTAMP, "CAST(#0 AS TIMESTAMP(3))", "#0::TIMESTAMP", DATE),
                  form(TIMESTAMP, "CAST(#0 AS TIMESTAMP(3))", "#0", INSTANT),
                  same(DATE, "CAST(#0 AS DATE)", INSTANT),
                  same(WHOLE, "EXTRACT(HOUR FROM #0)", INSTANT),
                  form(TEXT, "DATE_FORMAT(#0, 'dd HH:mm')", "strftime(#0, '%d %H:%M')", INSTANT),
                  same(INSTANT, "(#0 + INTERVAL '20' SECOND)", INSTANT)),
              Stream.of(WHOLE, DECIMAL, DOUBLE, TEXT, DATE, TIMESTAMP, INSTANT)
                  .flatMap(Terms::formsOfAny))
          .toList();

  private final Dice dice;
  private final List<Column> columns;

  Terms(Dice dice, List<Column> columns) {
    this.dice = dice;
    this.columns = List.copyOf(columns);
  }

  /** Of any type but an array, and reads a column. */
  Term computed() {
    return varying(() -> call(dice.chance(20) ? BOOLEAN : scalar().type(), dice.between(1, 2)));
  }

  Term condition() {
    return varying(() -> call(BOOLEAN, dice.between(1, 2)));
  }

  /** To group or to order by. */
  Term key() {
    return dice.chance(80) ? scalar().term() : computed();
  }

  /** A column more often than not, and a constant if there is nothing to make it from. */
  Term of(Type type) {
    return draw(type, dice.chance(70) ? 0 : 1);
  }

  Column scalar() {
    return dice.any(columns, Column::isScalar).orElseThrow();
  }

  private Term varying(Supplier<Term> terms) {
    return Stream.generate(terms).filter(term -> !term.isConstant()).findFirst().orElseThrow();
  }

  private Term draw(Type type, int depth) {
    if (depth > 0 && type != ARRAY) {
      return call(type, depth);
    }
    return dice.any(columns, column -> column.type() == type)
        .map(Column::term)
        .orElseGet(() -> literal(type));
  }

  private Term call(Type type, int depth) {
    Form form =
        dice.any(FORMS, some -> some.type() == type && has(some.operands().get(0)))
            .or(() -> dice.any(FORMS, some -> some.type() == type))
            .orElseThrow();
    List<Term> operands = new ArrayList<>();
    for (Type operand : form.operands()) {
      operands.add(
          !operands.isEmpty() && dice.chance(40)
              ? literal(operand)
              : draw(operand, dice.between(operand == BOOLEAN ? depth - 1 : 0, depth - 1)));
    }
    return Term.of(type, form.spec(), form.sql(), operands);
  }

  private boolean has(Type type) {
    return columns.stream().anyMatch(column -> column.type() == type);
  }

  private Term literal(Type type) {
    Term literal = type.literal(type == ARRAY ? List.of(1, 2) : type.draw(dice));
    return literal.spec().startsWith("-")
        ? Term.of(type, "(#0)", "(#0)", List.of(literal))
        : literal;
  }

  private static Stream<Form> formsOfAny(Type type) {
    return Stream.of(
        same(type, "CASE WHEN #1 THEN #0 ELSE #2 END", type, BOOLEAN, type),
        same(type, "CASE WHEN #0 > #1 THEN #0 END", type, type),
        same(type, "COALESCE(#0, #1)", type, type),
        same(type, "NULLIF(#0, #1)", type, type),
        form(
            type,
            "GREATEST(#0, #1)",
            "CASE WHEN #0 > #1 THEN #0 WHEN #0 <= #1 THEN #1 END",
            type,
            type),
        same(BOOLEAN, "(#0 = #1)", type, type),
        same(BOOLEAN, "(#0 <> #1)", type, type),
        same(BOOLEAN, "(#0 < #1)", type, type),
        same(BOOLEAN, "(#0 >= #1)", type, type),
        same(BOOLEAN, "(#0 BETWEEN #1 AND #2)", type, type, type),
        same(BOOLEAN, "(#0 NOT IN (#1, #2))", type, type, type),
        same(BOOLEAN, "(#0 IS DISTINCT FROM #1)", type, type),
        same(BOOLEAN, "(#0 IS NULL)", type),
        same(BOOLEAN, "(#0 IS NOT NULL)", type));
  }

  private static Form same(Type type, String both, Type... operands) {
    return form(type, both, both, operands);
  }

  private static Form form(Type type, String spec, String sql, Type... operands) {
    return new Form(type, spec, sql, List.of(operands));
  }
}
