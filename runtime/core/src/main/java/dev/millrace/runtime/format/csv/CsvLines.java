package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.RowPrinter;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.ValueParser;
import dev.millrace.runtime.format.value.ValuePrinter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** Writes lines that read back equal, or refuses the row. */
final class CsvLines implements RowPrinter.Lines {
  private static final char BYTE_ORDER_MARK = (char) 0xFEFF;

  private final CsvOptions options;
  private final Dialect dialect;
  private final List<Field> fields = new ArrayList<>();
  private final boolean hasHeader;
  private final Writer out;
  private final Counter escapedFormulas;
  private final boolean hasQuotes;
  private final String quote;

  private record Field(
      String name,
      boolean isText,
      boolean canBeEmpty,
      RowData.FieldGetter getter,
      ValuePrinter printer) {}

  CsvLines(
      CsvOptions options, RowType type, boolean hasHeader, Writer out, Counter escapedFormulas) {
    this.options = options;
    this.dialect = options.dialectFor(type.getFieldCount());
    this.hasHeader = hasHeader;
    this.out = out;
    this.escapedFormulas = escapedFormulas;
    this.hasQuotes = dialect.quote() != Dialect.NONE;
    this.quote = String.valueOf(dialect.quote());
    for (RowType.RowField field : type.getFields()) {
      LogicalType part = field.getType();
      fields.add(
          new Field(
              field.getName(),
              ValueParser.isText(part),
              ValueParser.canBeEmpty(part),
              RowData.createFieldGetter(part.copy(true), fields.size()),
              NestedCells.printer(part, options)));
    }
  }

  @Override
  public void header() throws IOException, BadValue {
    for (int i = 0; hasHeader && i < fields.size(); i++) {
      String name = fields.get(i).name();
      cell(runs(name) ? "'" + name : name, i == 0, false);
      out.write(i < fields.size() - 1 ? dialect.written() : '\n');
    }
  }

  @Override
  public void row(RowData row) throws IOException, BadValue {
    boolean looksEmpty = fields.size() > 1 && options.nullLiteral().isEmpty() && isAllNull(row);
    if (looksEmpty && fields.stream().allMatch(Field::canBeEmpty)) {
      quotedNull();
      out.write('\n');
      return;
    }
    boolean isBlank = !hasQuotes && fields.size() > 1;
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Object value = field.getter().getFieldOrNull(row);
      try {
        String text = value == null ? options.nullLiteral() : field.printer().print(value);
        isBlank = isBlank && text.chars().allMatch(c -> ValueParser.isSpace((char) c));
        if (value == null) {
          nullCell(field, looksEmpty);
        } else {
          valueCell(field, text, i == 0);
        }
      } catch (BadValue e) {
        throw e.in("column '" + field.name() + "'");
      }
      out.write(i < fields.size() - 1 ? dialect.written() : '\n');
    }
    if (isBlank) {
      throw new BadValue("a row of blank text needs quotes; remove csv.disable-quote-character");
    }
  }

  private static boolean isAllNull(RowData row) {
    for (int i = 0; i < row.getArity(); i++) {
      if (!row.isNullAt(i)) {
        return false;
      }
    }
    return true;
  }

  /**
   * An empty cell would vanish between whitespace, and a line of them would be skipped as empty.
   */
  private void nullCell(Field field, boolean looksEmpty) throws IOException, BadValue {
    boolean vanishes = dialect.delimiter() == Dialect.WHITESPACE && options.nullLiteral().isEmpty();
    if (vanishes && field.canBeEmpty()) {
      throw nullInDoubt();
    }
    if ((vanishes || looksEmpty) && !field.canBeEmpty()) {
      quotedNull();
    } else {
      out.write(options.nullLiteral());
    }
  }

  private void quotedNull() throws IOException, BadValue {
    if (!hasQuotes) {
      throw nullInDoubt();
    }
    out.write(quote + quote);
  }

  private void valueCell(Field field, String printed, boolean first) throws IOException, BadValue {
    String text = printed;
    if (field.isText() && runs(text)) {
      text = "'" + text;
      escapedFormulas.inc();
    }
    boolean looksNull = text.equals(options.nullLiteral());
    if (looksNull && !(hasQuotes && field.canBeEmpty())) {
      throw new BadValue(
          BadValue.show(text) + " would be read back as NULL; choose another csv.null-literal");
    }
    cell(text, first, looksNull || (first && hasHeader && text.equals(field.name())));
  }

  private boolean runs(String text) {
    return options.escapesFormulas() && Formulas.wouldRun(text);
  }

  private void cell(String text, boolean first, boolean mustQuote) throws IOException, BadValue {
    boolean special = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      special |= endsCell(c) || c == dialect.quote() || c == dialect.escape();
    }
    if (!special && !mustQuote && !hasDoubtfulEdge(text, first)) {
      out.write(text);
    } else if (hasQuotes) {
      String escape = String.valueOf(dialect.escape());
      String escaped =
          dialect.escape() == Dialect.NONE ? text : text.replace(escape, escape + escape);
      out.write(quote + escaped.replace(quote, quote + quote) + quote);
    } else {
      withoutQuotes(text, first);
    }
  }

  /** Whether a reader could take the text for nothing, for padding, or for a mark of its own. */
  private static boolean hasDoubtfulEdge(String text, boolean first) {
    return text.isEmpty()
        || ValueParser.isSpace(text.charAt(0))
        || ValueParser.isSpace(text.charAt(text.length() - 1))
        || (first && (text.charAt(0) == Dialect.COMMENT || text.charAt(0) == BYTE_ORDER_MARK));
  }

  private void withoutQuotes(String text, boolean first) throws IOException, BadValue {
    if (text.isEmpty() && dialect.delimiter() == Dialect.WHITESPACE) {
      throw new BadValue("empty text needs quotes; remove csv.disable-quote-character");
    }
    boolean escapes = dialect.escape() != Dialect.NONE;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean isMark =
          first && i == 0 && (c == BYTE_ORDER_MARK || (c == Dialect.COMMENT && dialect.comments()));
      if (endsCell(c) || isMark || (escapes && c == dialect.escape())) {
        if (!escapes) {
          throw new BadValue(
              BadValue.show(text)
                  + " needs quotes; remove csv.disable-quote-character, or set csv.escape-character");
        }
        out.write(dialect.escape());
        c = c == '\n' ? 'n' : c == '\r' ? 'r' : c;
      }
      out.write(c);
    }
  }

  private boolean endsCell(char c) {
    return c == '\n' || c == '\r' || dialect.isDelimiter(c);
  }

  private static BadValue nullInDoubt() {
    return new BadValue(
        "NULL cannot be told from nothing with these options; set csv.null-literal");
  }
}
