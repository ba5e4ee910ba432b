package dev.millrace.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.benchmarks.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BUILD")
  void eachHasANameOfItsOwnAndASpecWithoutTuning(Options.Suite suite) throws IOException {
    List<Workload> workloads = Workload.listedFor(Path.of(".."), suite.label());

    assertThat(workloads).map(Workload::name).isNotEmpty().doesNotHaveDuplicates();
    for (Workload workload : workloads) {
      Query query = workload.query();
      assertThat(query.script() + query.spec().orElse(""))
          .as(workload.name())
          .doesNotContain("flink:", "max-delay:", "checkpoint:", "/*+", "SET 'table.");
    }
  }
}
