package dev.millrace.compiler.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.importing.yaml.YamlWriter;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the import's writer writes, the spec reader reads. */
class WrittenYamlTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "name",
          "b c",
          "x",
          "1",
          "0123",
          "no",
          "null",
          "NULL",
          "~",
          "<<",
          " ",
          "  ",
          "\t",
          "\n",
          "\n\n",
          "\r",
          "\r\n",
          ":",
          ": ",
          "#",
          " #",
          "-",
          "- ",
          "---",
          "...",
          "?",
          ",",
          "[",
          "]",
          "{",
          "}",
          "${p}",
          "$",
          "'",
          "\"",
          "\\",
          "\\n",
          "*",
          "&",
          "!",
          "|",
          ">",
          "%",
          "@",
          "`",
          "(",
          ")",
          "ROW<",
          "金额",
          "😀",
          "\0",
          "\u0085",
          "\u00a0",
          "\u2028",
          "\ufeff",
          "\ud800",
          "\u007f",
          "long text ".repeat(12),
          "k".repeat(600));

  private final Random random = new Random(Long.getLong("millrace.seed", 1));

  @Test
  void theLayoutIsThatOfATypedSpec() {
    Node.Mapping view =
        Node.mapping()
            .put("from", "orders")
            .remark("all of them")
            .put("join", Node.list().add(Node.mapping().put("with", "users").put("on", "a = b")))
            .put("group-by", Node.flowList().add("user").add("*"))
            .put("having", Node.list())
            .put("order-by", Node.flowList().add("round(x, 2)"))
            .put("select", Node.list().add(Node.mapping().put("c", "'NO'").comment("Norway.")));
    Node.Mapping views =
        Node.mapping()
            .put("totals", view)
            .put("rest", Node.flowMapping().put("sql", "SELECT a\n  FROM b\n"))
            .comment("What the keys cannot say. ".repeat(5))
            .spaced();
    Node.Mapping spec =
        Node.mapping()
            .put("millrace", "1")
            .put("checkpoint", Node.flowMapping().put("every", "5s"))
            .put("views", views)
            .put("mode", "batch");

    assertThat(YamlWriter.write(spec))
        .isEqualTo(
            """
            millrace: 1
            checkpoint: {every: 5s}

            views:
              totals:
                from: orders  # all of them
                join:
                  - with: users
                    on: a = b
                group-by: [user, "*"]
                order-by:
                  - round(x, 2)
                select:
                  # Norway.
                  - c: "'NO'"

              # What the keys cannot say. What the keys cannot say. What the keys cannot say. What the keys
              # cannot say. What the keys cannot say.
              rest:
                sql: |
                  SELECT a
                    FROM b

            mode: batch
            """);
  }

  @Test
  void anyTreeIsReadBackAsItWasWritten() {
    for (int trial = 0; trial < Integer.getInteger("millrace.trials", 5000); trial++) {
      Node.Mapping root = Node.mapping();
      Object expected = fill(root, 3);
      String text = YamlWriter.write(root);

      Problems problems = new Problems();
      Optional<Yaml> read =
          problems.attempt(() -> YamlReader.read(new SourceFile("a.yaml", text), problems));

      assertThat(problems.sorted().stream().map(Problem::render)).as(text).isEmpty();
      assertThat(read.map(WrittenYamlTest::plain)).as(text).contains(expected);
    }
  }

  /** Adds random entries, and returns them as {@link #plain} would. */
  private List<Object> fill(Node.Group<?> group, int depth) {
    List<Object> expected = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      String key = text();
      if (!keys.add(key)) {
        continue;
      }
      String text = text();
      Node node =
          switch (random.nextInt(depth == 0 ? 5 : 9)) {
            case 0 -> Node.quoted(text);
            case 5 -> Node.mapping();
            case 6 -> Node.flowMapping();
            case 7 -> Node.list();
            case 8 -> Node.flowList();
            default -> Node.text(text);
          };
      Object value = node instanceof Node.Group<?> inner ? fill(inner, depth - 1) : text;
      if (group instanceof Node.Mapping mapping) {
        mapping.put(key, node);
        expected.add(Map.entry(key, value));
      } else {
        ((Node.Sequence) group).add(node);
        expected.add(value);
      }
      switch (random.nextInt(12)) {
        case 0 -> group.comment(text());
        case 1 -> group.remark(text());
        case 2 -> group.spaced();
        default -> {}
      }
    }
    return expected;
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(5); left > 0; left--) {
      text.append(PIECES.get(random.nextInt(random.nextBoolean() ? 4 : PIECES.size())));
    }
    return text.toString();
  }

  private static Object plain(Yaml node) {
    if (node instanceof Yaml.Scalar scalar) {
      return scalar.isNull() ? Optional.empty() : scalar.text().value();
    } else if (node instanceof Yaml.Sequence list) {
      return list.items().stream().map(WrittenYamlTest::plain).toList();
    }
    return ((Yaml.Mapping) node)
        .entries().stream()
            .map(entry -> Map.entry(entry.key().value(), plain(entry.value())))
            .toList();
  }
}
