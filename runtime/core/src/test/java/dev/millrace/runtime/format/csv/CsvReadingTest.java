package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.Input;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class CsvReadingTest {
  private static final String INTS = "id INT, amt INT";
  private static final String NOTES = "id INT, note STRING";
  private static final String BAD_ROWS =
      ", `$problem` STRING, `$record` STRING, `$file` STRING, `$line` BIGINT";

  @ParameterizedTest(name = "{0}")
  @MethodSource({"headers", "lines", "quotes", "values", "badRows"})
  void reads(Input input, @TempDir Path folder) throws Exception {
    input.check(folder);
  }

  static List<Input> headers() {
    return List.of(
        csv("a header is no row", INTS, "id,amt\n1,2").gives("1, 2"),
        csv(
                "columns in another order and case, among others",
                "id INT, unit_price INT",
                "Unit Price;note;ID\n2;x;1\n")
            .gives("1, 2"),
        csv("tabs", INTS, "id\tamt\n1\t2\n").gives("1, 2"),
        csv("bars, with spaces around them", NOTES, "id | note\n1 | a b \n").gives("1, a b"),
        csv("titles above the header", INTS, "Sales, \"final\n\nsep=;\nid;amt\n1;2\n")
            .inFilesOnly()
            .gives("1, 2")
            .skipping(1),
        csv("a title on a socket", INTS, "Sales\nid,amt\n1,2\n")
            .onSocketsOnly()
            .stops("line 1", "'Sales'", "csv.header"),
        csv("names that differ only in case", "a INT, A INT", "A,a\n1,2\n").gives("2, 1"),
        csv("no header", INTS, "1,2\n").stops("columns 'id', 'amt'", "csv.header"),
        csv("no header, as the option says", INTS, "1,2\n").with("csv.header=false").gives("1, 2"),
        csv("a column that the header lacks", INTS, "id,amount\n1,2\n")
            .stops("column 'amt'", "'id,amount'", "csv.header"),
        csv("a column named twice", INTS, "id,amt,amt\n1,2,3\n")
            .stops("'amt' more than once", "'amt_1' or 'amt_2'"),
        csv("a name that is repeated, by its numbers", "amt_2 INT, amt_1 INT", "amt,amt\n2,3\n")
            .gives("3, 2"),
        csv("a cell without a name, by its place", "column_1 INT, id INT", ",id\n0,7\n")
            .gives("0, 7"),
        csv(
                "a numbered name that the header has",
                "a_1 INT, column_1 INT, a_2 INT",
                "a,a,a_1\n1,2,3\n")
            .gives("3, 1, 2"),
        csv("two files joined", "a STRING, b STRING", "a,b\n1,2\na,b\n")
            .stops("line 3: repeats the header"),
        csv(
                "two files joined, with their byte-order marks",
                "a STRING, b STRING",
                "\uFEFFa,b\n1,2\n\uFEFFa,b\n")
            .stops("line 3: repeats the header"),
        csv("nothing at all", INTS, "").gives());
  }

  static List<Input> lines() {
    return List.of(
        csv("an empty cell", INTS, "id,amt\n1,\n").gives("1, null"),
        csv("an empty cell where NULL may not be", "id INT, amt INT NOT NULL", "id,amt\n1,\n")
            .stops("line 2: column 'amt'", "NOT NULL"),
        csv("as a spreadsheet saves it", INTS, "\uFEFF\r\nid,amt\r\n1,2\r\n\r\n,\r\n,,\r3,4\r\n")
            .gives("1, 2", "3, 4")
            .skipping(4),
        csv("a delimiter that ends each line", INTS, "id|amt|\n1|2|\n3||\n")
            .gives("1, 2", "3, null"),
        csv("the same with no header", INTS, "1,2,\n3,,\n")
            .with("csv.header=false")
            .gives("1, 2", "3, null"),
        csv("a delimiter that ends only some", INTS, "id,amt\n1,2,\n")
            .stops("line 2: '1,2,' has 3 cells, but 2 are expected"),
        csv("a delimiter that one line lacks", INTS, "id,amt,\n1,\n").stops("line 2"),
        csv("an empty line of one column", "id INT", "id\n1\n\n3\n").gives("1", "null", "3"),
        csv("too few cells", INTS, "id,amt\n1,2\n3\n")
            .stops("line 3: '3' has 1 cell, but 2 are expected"),
        csv("comments", INTS, "# it's \"odd\nid,amt\n#,\"\n1,2\n")
            .with("csv.allow-comments=true")
            .gives("1, 2"),
        csv("runs of whitespace", "user STRING, price DOUBLE", "李四  5\n zhansan\t4.5 \n")
            .with("csv.field-delimiter=whitespace", "csv.header=false")
            .gives("李四, 5.0", "zhansan, 4.5"),
        csv("a record over the limit", NOTES + BAD_ROWS, "id,note\n1," + "x".repeat(2000))
            .with("csv.max-record-size=1kb")
            .stops("line 2", "csv.max-record-size"));
  }

  static List<Input> quotes() {
    return List.of(
        csv(
                "quotes of every kind",
                NOTES,
                "id,note\n1,\"a,\"\"b\"\"\"\n2,5\" disk\n3, \"x,y\" \n4,\"\"\n5,\n")
            .gives("1, a,\"b\"", "2, 5\" disk", "3, x,y", "4, ", "5, null"),
        csv(
                "a line break in quotes",
                NOTES + ", `$line` BIGINT",
                "id,note\n1,\"a\r\n\n2,b\"\n3,c\n")
            .inFilesOnly()
            .gives("1, a\r\n\n2,b, 2", "3, c, 5"),
        csv("a carriage return in the last quotes of a line", NOTES, "id,note\n1,\"a\rb\"\n2,c\n")
            .inFilesOnly()
            .gives("1, a\rb", "2, c"),
        csv(
                "a quote never closed, though bad rows are wanted",
                NOTES + BAD_ROWS,
                "id,note\n1,\"a\n2,b\n")
            .stops("line 2: a quote is never closed", "csv.disable-quote-character"),
        csv(
                "a quote that the next quoted cell seems to close",
                NOTES + BAD_ROWS,
                "id,note\n1,\"a\n2,\"b\"\n")
            .stops("line 2: a quote is never closed"),
        csv("quotes as plain text", NOTES, "id,note\n1,\"a🏿\n")
            .with("csv.disable-quote-character=true")
            .gives("1, \"a🏿"),
        csv("quotes escaped by a backslash", NOTES, "id,note\n1,\"a\\\"b\"\n")
            .stops("line 2", "csv.escape-character"),
        csv("a database's dump", NOTES, "id,note\n\\N,\"a\\\"b\"\n2,\\N\n3,\\\\N\n4,a\\,b\n")
            .with("csv.escape-character=\\", "csv.null-literal=\\N")
            .gives("null, a\"b", "2, null", "3, \\N", "4, a,b"));
  }

  static List<Input> values() {
    String local = "id;price;day\n1.000;4,5;03/04/2024\n";
    return List.of(
        csv("a decimal comma", "id STRING, price DOUBLE", local)
            .stops("line 2: column 'price': '4,5'", "csv.decimal-separator"),
        csv("a point that may mark thousands", "id INT", local)
            .stops("line 2: column 'id': '1.000'", "csv.decimal-separator"),
        csv("a date that may be day first", "`day` DATE", local)
            .stops("line 2: column 'day': '03/04/2024'", "csv.date-format"),
        csv("the same with their options", "id INT, price DOUBLE, `day` DATE", local)
            .with("csv.decimal-separator=,", "csv.date-format=dd/MM/yyyy")
            .gives("1000, 4.5, 2024-04-03"),
        csv("a decimal comma in the only column", "price DOUBLE", "4,5\n")
            .with("csv.header=false")
            .stops("line 1: '4,5'", "csv.decimal-separator"),
        csv("the same with its option", "price DOUBLE", "4,5\n")
            .with("csv.header=false", "csv.decimal-separator=,")
            .gives("4.5"),
        csv("bytes that are not UTF-8", NOTES, "id,note\n1,Côte\n")
            .savedAs("windows-1252")
            .stops("line 2: column 'note': 'C\uFFFDte'", "csv.charset"),
        csv("the same with their charset", NOTES, "id,note\n1,Côte €\n")
            .savedAs("windows-1252")
            .with("csv.charset=windows-1252")
            .gives("1, Côte €"),
        csv("UTF-16", NOTES, "id,note\n1,a\n").savedAs("x-UTF-16LE-BOM").stops("csv.charset"),
        csv("UTF-16 with its charset", NOTES, "id\tnote\r\n1\t李\r\n")
            .savedAs("x-UTF-16LE-BOM")
            .with("csv.charset=UTF-16")
            .inFilesOnly()
            .gives("1, 李"),
        csv(
                "spellings with one meaning",
                "n INT, d DATE, b BOOLEAN, t TIMESTAMP(0)",
                "n,d,b,t\n 12 ,2024/03/04,TRUE,2024-03-04T10:00:00\n+12,2024-03-04,true,2024-03-04 10:00:00\n12.0,2024-3-4,Yes,2024-03-04 10:00\n")
            .gives(
                "12, 2024-03-04, true, 2024-03-04T10:00",
                "12, 2024-03-04, true, 2024-03-04T10:00",
                "12, 2024-03-04, true, 2024-03-04T10:00"),
        csv("a fraction as INT", INTS, "id,amt\n1,3.9\n")
            .stops("line 2: column 'amt': '3.9' is not a whole number"),
        csv("too much for INT", INTS, "id,amt\n1,3000000000\n")
            .stops("line 2: column 'amt': '3000000000' is out of range for INT"),
        csv("too much for DECIMAL", "amt DECIMAL(5, 2)", "amt\n123456.789\n")
            .stops("line 2: column 'amt': '123456.789' is out of range for DECIMAL(5, 2)"),
        csv("an offset", "t TIMESTAMP_LTZ(3)", "t\n2024-03-10T10:00:00+08:00\n")
            .gives("2024-03-10T02:00:00Z"),
        csv("a word for NULL", INTS, "id,amt\n1,N/A\n")
            .stops("column 'amt': 'N/A'", "csv.null-literal"),
        csv(
                "values with parts",
                "a ARRAY<INT>, r ROW<x INT, y STRING>, m MAP<STRING, INT>",
                "a,r,m\n1;2,3;c,\"{\"\"k\"\":4}\"\n[],;,\n")
            .gives("[1, 2], +I[3, c], {k=4}", "[], +I[null, null], null"));
  }

  static List<Input> badRows() {
    return List.of(
        csv(
                "bad rows among good ones",
                "id INT NOT NULL, amt INT" + BAD_ROWS,
                "id,amt\n1,2\n3,x\n\n4,5,6\n,7\n8,9\n")
            .gives(
                "1, 2, null, null, $place, 2",
                "0, null, column 'amt': 'x' is not a number, as INT needs, 3,x, $place, 3",
                "0, null, '4,5,6' has 3 cells, but 2 are expected; quote a value that has a comma, and set csv.decimal-separator if it is a number, 4,5,6, $place, 5",
                "0, null, column 'id': has no value, but is NOT NULL, ,7, $place, 6",
                "8, 9, null, null, $place, 7")
            .skipping(1));
  }

  private static Input csv(String name, String columns, String text) {
    return new Input("csv", name, columns, text);
  }
}
