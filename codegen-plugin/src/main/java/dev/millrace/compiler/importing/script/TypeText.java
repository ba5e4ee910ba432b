package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.compiler.sql.Token;
import org.apache.flink.table.types.logical.LogicalType;

/** Writes a type as people do, for a column or a cast. */
final class TypeText {
  private TypeText() {}

  static String of(LogicalType type) {
    String text = type.asSerializableString();
    StringBuilder plain = new StringBuilder();
    int done = 0;
    for (Token token : Token.split(text)) {
      if (token.kind() == Token.Kind.QUOTED_NAME || token.kind() == Token.Kind.STRING) {
        plain.append(shortened(text.substring(done, token.start())));
        plain.append(token.isName() ? SqlNames.quote(token.name()) : token.text());
        done = token.end();
      }
    }
    return plain + shortened(text.substring(done));
  }

  static String cast(String expression, LogicalType type) {
    return "CAST(%s AS %s)".formatted(expression, of(type.copy(true)));
  }

  private static String shortened(String types) {
    return types
        .replace("VARCHAR(2147483647)", "STRING")
        .replace("VARBINARY(2147483647)", "BYTES")
        .replaceAll("TIMESTAMP(\\(\\d\\)) WITH LOCAL TIME ZONE", "TIMESTAMP_LTZ$1");
  }
}
