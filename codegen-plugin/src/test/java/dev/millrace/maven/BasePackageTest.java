package dev.millrace.maven;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import javax.lang.model.SourceVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BasePackageTest {
  @ParameterizedTest
  @CsvSource({
    "com.example, com.example.pipelines",
    "com.My-Company, com.my_company.pipelines",
    "io.3scale.int, io._3scale.int_.pipelines",
    "a..true, a.true_.pipelines"
  })
  void aGroupBecomesAPackage(String group, String expected) {
    assertThat(BasePackage.ofGroup(group)).isEqualTo(expected);
  }

  @Test
  void everyGroupThatMavenAllowsGivesALegalPackage() {
    List<String> pieces = List.of(".", ".", "-", "_", "9", "A", "do", "null", "class");
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      String group =
          random.ints(1 + i % 6, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
      assertThat(BasePackage.ofGroup(group)).as(group).matches(SourceVersion::isName);
    }
  }

  @Test
  void aConfiguredPackageIsNotMended() {
    assertThatThrownBy(() -> BasePackage.checked("com.my-jobs"))
        .hasMessageContaining("'com.my-jobs'");
  }
}
