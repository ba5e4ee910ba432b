package dev.millrace.compiler.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.spec.EndpointSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          filesystem | path=${known}/${unknown}/$${a}                  | file data/${unknown}/${a}
          filesystem | path=file:///srv/in                             | file /srv/in
          filesystem | path=s3a://key:${secret}@bucket/in/a.csv        | s3://bucket in/a.csv
          kafka      | topic=a;b properties.bootstrap.servers=h:1,g:2  | kafka://h:1 a, kafka://h:1 b
          kafka      | topic-pattern=a.* properties.bootstrap.servers=SSL://h:1 | kafka://h:1 a.*
          jdbc       | url=jdbc:postgresql://h/d?password=p table-name=t | postgres://h:5432 d.public.t
          jdbc       | url=jdbc:postgresql://h:1/d table-name=s.t      | postgres://h:1 d.s.t
          jdbc       | url=jdbc:mysql://u:p@h/d table-name=t           | mysql://h:3306 d.t
          jdbc       | url=jdbc:sqlserver://h:1;password=p table-name=t | sqlserver://h:1 t
          jdbc       | url=jdbc:oracle:thin:u/p@h:1:d table-name=t     | oracle t
          jdbc       | url=${url} table-name=t                         | ${url} t
          socket     | hostname=h port=1                               | socket://h:1 h:1
          other      | path=p                                          | ''
          """)
  void dataIsNamedWithoutItsUserOrPassword(String connector, String options, String datasets) {
    EndpointSpec endpoint =
        new EndpointSpec(
            text(connector),
            null,
            Stream.of(options.split(" "))
                .map(option -> option.split("=", 2))
                .map(option -> new Named(text(option[0]), text(option[1])))
                .toList());

    assertThat(
            Address.of(endpoint, Map.of("known", "data")).datasets().stream()
                .map(dataset -> dataset.namespace() + " " + dataset.name())
                .collect(joining(", ")))
        .isEqualTo(datasets);
  }

  private static Text text(String value) {
    return new Text(value, new SourceFile("job.yaml", "").start());
  }
}
