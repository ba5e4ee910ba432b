package shop;

import org.apache.flink.table.functions.TableFunction;

/** Gives a row for each word of a text. */
public class Words extends TableFunction<String> {
  public void eval(String text) {
    if (text != null) {
      for (String word : text.split(" ")) {
        collect(word);
      }
    }
  }
}
