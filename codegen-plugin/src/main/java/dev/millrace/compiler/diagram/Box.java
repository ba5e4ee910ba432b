package dev.millrace.compiler.diagram;

import java.util.List;

/**
 * What one box says.
 *
 * @param look its class in the style sheet
 * @param number drawn before the title, unless it is empty
 * @param tag drawn after the title, in small letters
 */
public record Box(
    String id,
    String look,
    String number,
    String title,
    String tag,
    List<Clause> clauses,
    List<Column> columns,
    List<Mark> marks) {

  /** A line of text, after a word that stands out. */
  public record Clause(String word, String text) {}

  /** A row of the box's table. One without a type stands for the columns that are not listed. */
  public record Column(String name, String type) {}

  /** A badge, with its class in the style sheet. */
  public record Mark(String look, String text) {}
}
