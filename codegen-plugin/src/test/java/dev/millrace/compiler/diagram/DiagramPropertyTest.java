package dev.millrace.compiler.diagram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class DiagramPropertyTest {
  private final RandomDiagrams random = new RandomDiagrams(new Random(8));

  @Test
  void aFileIsWellFormedAndTheSameEachTime() throws Exception {
    for (int seed = 0; seed < 25; seed++) {
      String file = new RandomDiagrams(new Random(seed)).next().file();

      assertThat(parsed(file).getTagName()).isEqualTo("svg");
      assertThat(file)
          .doesNotContain("NaN", "light-dark")
          .isEqualTo(new RandomDiagrams(new Random(seed)).next().file());
    }
  }

  @Test
  void textIsReadBackAsItWasGiven() throws Exception {
    for (int count = 0; count < 300; count++) {
      String text = random.text();

      assertThat(parsed(Markup.of("text").with("id", text).text(text).toString()).getTextContent())
          .isEqualTo(text.replace('\u0001', '\uFFFD').replace('\uD800', '\uFFFD'));
    }
  }

  @Test
  void linesFitTheirWidthAndLoseNothingUnlessTheySaySo() {
    for (int count = 0; count < 1000; count++) {
      String text = random.text();
      double width = 40 + random.random().nextInt(300);
      int most = 1 + random.random().nextInt(4);
      List<String> lines = Lettering.BODY.lines(text, width, most);
      String kept = String.join("", lines).replaceAll("\\s", "");
      String whole = text.replaceAll("\\s", "");

      assertThat(lines)
          .hasSizeLessThanOrEqualTo(most)
          .allMatch(line -> Lettering.BODY.width(line) <= width);
      if (!kept.equals(whole)) {
        assertThat(kept).endsWith("…");
        assertThat(whole).startsWith(kept.substring(0, kept.length() - 1));
      }
    }
  }

  private static Element parsed(String xml) throws Exception {
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
        .getDocumentElement();
  }
}
