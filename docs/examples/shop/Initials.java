package shop;

import org.apache.flink.table.functions.ScalarFunction;

/** Gives the first letter of each word of a text. */
public class Initials extends ScalarFunction {
  public String eval(String text) {
    return text == null ? null : text.replaceAll("(\\S)\\S*\\s*", "$1");
  }
}
