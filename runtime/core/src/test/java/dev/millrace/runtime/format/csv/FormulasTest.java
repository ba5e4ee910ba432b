package dev.millrace.runtime.format.csv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulasTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "=A1",
        "\t=1+1",
        "\r=1+1",
        " =SUM(A:A)",
        "+1+1",
        "-2*3",
        "-A1",
        "+SUM(A1:A9)",
        "@SUM(1,2)",
        "-2+3+cmd|' /C calc'!A0",
        "+Sheet2!A1",
        "+=1"
      })
  void wouldRun(String text) {
    assertThat(Formulas.wouldRun(text)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "=",
        "-",
        "-5",
        "+5",
        "-1.5e-3",
        "-1,5",
        "+44 20 7946",
        "+1 (555) 010-0199",
        "@name",
        "@first.last",
        "- a point",
        "--",
        "a=1+1",
        "'=1+1"
      })
  void isOnlyText(String text) {
    assertThat(Formulas.wouldRun(text)).isFalse();
  }
}
