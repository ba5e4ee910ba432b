package dev.millrace.runtime.format.json;

import dev.millrace.runtime.format.Input;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class JsonReadingTest {
  private static final String INTS = "id INT, amt INT";
  private static final String BAD_ROWS = ", `$problem` STRING, `$record` STRING, `$line` BIGINT";

  @ParameterizedTest(name = "{0}")
  @MethodSource({"layouts", "keys", "values", "badRows"})
  void reads(Input input, @TempDir Path folder) throws Exception {
    input.check(folder);
  }

  static List<Input> layouts() {
    return List.of(
        json(
                "an object a line, as Windows saves it",
                INTS,
                "\uFEFF{'id':1,'amt':2}\r\n\r\n {'id':3} \r\n")
            .gives("1, 2", "3, null")
            .skipping(1),
        json("an array on one line", INTS, "[{'id':1,'amt':2}, {'id':3}]\n")
            .gives("1, 2", "3, null"),
        json(
                "an indented array",
                "id INT, note STRING, `$line` BIGINT",
                "\n[\r\n  {\n 'id': 1,\n 'note': '],}\\''\n },\n {'id': 2}\n]\n")
            .inFilesOnly()
            .gives("1, ],}\", 3", "2, null, 7"),
        json("indented objects", INTS, "{\n  'id': 1\n}\n{\n  'id': 2\n}\n")
            .inFilesOnly()
            .gives("1, null", "2, null"),
        json("an empty array", INTS, "[ ]").gives(),
        json("an array cut short", INTS + BAD_ROWS, "[{'id':1},\n{'id':2}")
            .inFilesOnly()
            .stops("the array is never closed"),
        json("two arrays", INTS, "[{'id':1}]\n[{'id':2}]")
            .inFilesOnly()
            .stops("more text after the end of the array"),
        json("two objects on a line", INTS, "{'id':1}{'id':2}\n")
            .stops("line 1", "more text after its object"),
        json("an object cut short", INTS, "{'id':1}\n{'id':2\n{'id':3}\n")
            .stops("line 2: '{\"id\":2' is not valid JSON"),
        json("a fault far into a record", INTS, "{'id':1}\n{'x':'" + "x".repeat(500) + "','id':2,}")
            .stops("line 2: '...xxx", "\"id\":2,}' is not valid JSON"),
        json("rows inside an envelope", INTS, "{'data':[{'id':1}]}")
            .stops("line 1", "has none of the declared columns"),
        json(
                "a record over the limit",
                INTS + BAD_ROWS,
                "{'id':1}\n{'x':'" + "x".repeat(2000) + "'}")
            .with("json.max-record-size=1kb")
            .stops("line 2", "json.max-record-size"));
  }

  static List<Input> keys() {
    return List.of(
        json(
                "keys in another order, among others",
                INTS,
                "{'amt':2,'x':{'id':9,'y':[{}]},'id':1}\n{'id':null}\n")
            .gives("1, 2", "null, null"),
        json("a key in another case", "id INT, unit_price INT", "{'id':1,'unitPrice':2}")
            .stops("column 'unit_price': is missing, but there is 'unitPrice'"),
        json("a key given twice", INTS, "{'id':1,'id':2}").stops("column 'id': is given twice"),
        json("a key that must be there", INTS, "{'id':1}")
            .with("json.fail-on-missing-field=true")
            .stops("column 'amt': is missing"));
  }

  static List<Input> values() {
    String local = "{'id':'1.000','price':'4,5','d':'03/04/2024','n':1.5}";
    return List.of(
        json("a decimal comma", "price DOUBLE", local)
            .stops("line 1: column 'price': '4,5'", "json.decimal-separator"),
        json("a point that may mark thousands", "id INT", local)
            .stops("column 'id': '1.000'", "json.decimal-separator"),
        json("a date that may be day first", "d DATE", local)
            .stops("column 'd': '03/04/2024'", "json.date-format"),
        json(
                "the same with their options, which leave JSON's numbers alone",
                "id INT, price DOUBLE, d DATE, n DOUBLE",
                local)
            .with("json.decimal-separator=,", "json.date-format=dd/MM/yyyy")
            .gives("1000, 4.5, 2024-04-03, 1.5"),
        json("bytes that are not UTF-8", "note STRING", "{'note':'Côte'}")
            .savedAs("windows-1252")
            .stops("line 1", "json.charset"),
        json("the same with their charset", "note STRING", "{'note':'Côte'}")
            .savedAs("windows-1252")
            .with("json.charset=windows-1252")
            .gives("Côte"),
        json(
                "spellings with one meaning",
                "a INT, b INT, c INT, d DATE, e BOOLEAN, t TIMESTAMP(0), u TIMESTAMP(0)",
                "{'a':' 12 ','b':'+12','c':12.0,'d':'2024/03/04','e':'TRUE','t':'2024-03-04T10:00:00','u':'2024-03-04 10:00:00'}")
            .gives("12, 12, 12, 2024-03-04, true, 2024-03-04T10:00, 2024-03-04T10:00"),
        json("a fraction as INT", INTS, "{'amt':3.9}")
            .stops("line 1: column 'amt': '3.9' is not a whole number"),
        json("too much for INT", INTS, "{'amt':3000000000}")
            .stops("column 'amt': '3000000000' is out of range for INT"),
        json("too much for DECIMAL", "amt DECIMAL(5, 2)", "{'amt':123456.789}")
            .stops("column 'amt': '123456.789' is out of range for DECIMAL(5, 2)"),
        json(
                "more digits than a DOUBLE has",
                "amt DECIMAL(38, 2)",
                "{'amt':12345678901234567890.12}")
            .gives("12345678901234567890.12"),
        json("an offset", "t TIMESTAMP_LTZ(3)", "{'t':'2024-03-10T10:00:00+08:00'}")
            .gives("2024-03-10T02:00:00Z"),
        json(
                "anything as STRING",
                "a STRING, b STRING, c STRING",
                "{'a':1.50,'b':{'x': [1e3, null]},'c':true}")
            .gives("1.50, {\"x\":[1e3,null]}, true"),
        json("a bad value deep inside", "r ROW<a ARRAY<INT>>", "{'r':{'a':[1,'x']}}")
            .stops("column 'r': field 'a': element 2: 'x' is not a number"));
  }

  static List<Input> badRows() {
    return List.of(
        json(
                "bad rows among good ones",
                "id INT" + BAD_ROWS,
                "{'id':1}\n{'id':[2],'x':0}\n7\n{'id':'a\n{'id':5}\n")
            .gives(
                "1, null, null, 1",
                "null, column 'id': '[2]' is not a value of INT, {\"id\":[2],\"x\":0}, 2",
                "null, '7' is not a JSON object, 7, 3",
                "null, '{\"id\":\"a' is not valid JSON: Unexpected end-of-input in VALUE_STRING, {\"id\":\"a, 4",
                "5, null, null, 5"),
        json("a bad element of an array", "id INT" + BAD_ROWS, "[{'id':'x'},{'id':2}]")
            .gives(
                "null, column 'id': 'x' is not a number, as INT needs, {\"id\":\"x\"}, 1",
                "2, null, null, 1"));
  }

  /** Single quotes in the text stand for double ones. */
  private static Input json(String name, String columns, String text) {
    return new Input("json", name, columns, text.replace('\'', '"'));
  }
}
