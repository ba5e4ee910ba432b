package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaId;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.read.Keys;
import dev.millrace.compiler.read.Section;
import dev.millrace.compiler.read.SpecFiles;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.Mode;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.spec.WindowSpec;
import dev.millrace.runtime.IfExists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** The JSON Schema that editors use agrees with the compiler's reader. */
class SchemaTest {
  static final JsonSchemaFactory SCHEMAS =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);
  private static final JsonSchema SCHEMA =
      SCHEMAS.getSchema(SchemaLocation.of("classpath:dev/millrace/millrace-schema.json"));

  @TempDir Path folder;

  @Test
  void isADraft7Schema() {
    assertDraft7(SCHEMA);
  }

  static void assertDraft7(JsonSchema schema) {
    assertThat(SCHEMAS.getSchema(SchemaLocation.of(SchemaId.V7)).validate(schema.getSchemaNode()))
        .isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void describesTheKeysOfTheReaderAndNoOthers(Section section) {
    assertDescribes(definitionOf(section), section);
  }

  static void assertDescribes(JsonNode definition, Keys section) {
    JsonNode keys = definition.path("properties");

    assertThat(keys.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(section.keys());
    assertThat(keys).allSatisfy(key -> assertThat(key.path("description").asText()).isNotBlank());
    assertThat(definition.path("additionalProperties").asBoolean(true)).isFalse();
  }

  @Test
  void offersTheChoicesOfTheReader() {
    assertOffers(Section.SPEC, "mode", Mode.values());
    assertOffers(Section.JOIN, "type", JoinSpec.Type.values());
    assertOffers(Section.WINDOW, "type", WindowSpec.Type.values());
    assertOffers(Section.VIEW, "late", ViewSpec.Late.values());
    assertOffers(Section.SINK, "if-exists", IfExists.values());
  }

  static List<Named<String>> specs() throws IOException {
    List<Named<String>> specs = new ArrayList<>();
    for (String folder : List.of("sample-project/src/main/pipelines", "docs/examples")) {
      try (Stream<Path> files = Files.walk(Example.ROOT.resolve(folder))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
          specs.add(named(file.getFileName().toString(), Files.readString(file)));
        }
      }
    }
    for (Fixture fixture : Fixture.in("language")) {
      fixture.files().entrySet().stream()
          .filter(file -> file.getKey().endsWith(".yaml"))
          .forEach(file -> specs.add(named(fixture + " " + file.getKey(), file.getValue())));
    }
    Example.all().stream()
        .filter(example -> !example.isMistake())
        .forEach(example -> specs.add(named(example.place(), example.spec())));
    return specs;
  }

  @ParameterizedTest
  @MethodSource("specs")
  void acceptsTheProjectsOwnSpecs(String spec) {
    assertThat(violationsOf(spec)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "description: 2026",
        "version: '3'",
        "max-delay: 0",
        "max-delay: 1 MIN",
        "max-delay: PT5S",
        "checkpoint: none",
        "params:",
        "params: {port: , zip: {default: 0123}, word: {default: NULL}, key: {secret: 'TRUE'}}",
        "flink: {a: 1, b: true, c: 1.10}",
        "sources: {s: {connector: c, options: {csv.null-literal: NULL}, columns: {a: INT}}}",
        "sources: {s: {connector: c, columns: {a: {type: INT, metadata: true}}, primary-key: a}}",
        "sources: {s: &s {connector: c, columns: &c {a: INT}}, t: {<<: *s, columns: {<<: [*c]}}}",
        "views: {v: {from: s, where: true, group-by: a, select: {one: 1}, order-by: a DESC}}",
        "views: {v: {from: s, join: {with: t, type: cross}, unnest: {of: a, as: b}}}",
        "views: {v: {from: s, aggregate: [a: count(*), b: max(c)]}}",
        "views: {v: {from: s, window: {size: 1d, offset: -8h}}}",
        "views: {v: {union: s, late: drop}}",
        "environments: {dev: , prod: {checkpoint: none}}",
        "environments: {dev: {sinks: {out: {format: null, options: {path: ~}}}}}"
      })
  void acceptsTheShorthandsOfTheReader(String keys) throws IOException {
    assertThat(violationsOf(specWith(keys))).isEmpty();
    assertThat(read(specWith(keys)).sorted()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "view: {}",
        "mode: stream",
        "version: 0",
        "max-delay: 200",
        "max-delay: 2 weeks",
        "checkpoint: 10s",
        "include: []",
        "params: {port: 9000}",
        "params: {my port: {}}",
        "params: {key: {secret: yes}}",
        "sources: [s: {connector: c, columns: {a: INT}}]",
        "sources: {s: {connector: c}}",
        "sources: {s: {connector: c, columns: {}}}",
        "sources: {s: {connector: c, columns: [a: INT]}}",
        "sources: {s: {connector: c, columns: {a: }}}",
        "sources: {s: {connector: c, columns: {a: {metadata: key}}}}",
        "sources: {s: {connector: c, columns: {a: INT}, path: in.csv}}",
        "sources: {s: {connector: c, columns: {a: INT}, options: {csv: {header: true}}}}",
        "sources: {s: {connector: c, columns: {a: INT}, watermark: a}}",
        "sources: {s: {connector: c, columns: {a: INT}, on-error: skip}}",
        "views: {v: {where: a > 1}}",
        "views: {v: {from: s, where: [a, b]}}",
        "views: {v: {from: s, group_by: a}}",
        "views: {v: {from: s, aggregate: count(*)}}",
        "views: {v: {from: s, join: t}}",
        "views: {v: {from: s, join: {with: t, on: a, type: outer}}}",
        "views: {v: {from: s, window: {type: hop}}}",
        "views: {v: {from: s, top: {n: 3}}}",
        "views: {v: {from: s, limit: 1.5}}",
        "views: {v: {sql: SELECT 1 AS a, where: a > 0}}",
        "views: {v: {union: [s, t], from: s}}",
        "sinks: {out: {connector: print}}",
        "sinks: {out: {from: s, connector: c, if-exists: overwrite}}",
        "environments: {dev: {mode: batch}}",
        "environments: {dev: {sources: {s: {columns: {a: INT}}}}}"
      })
  void refusesMistakesAsTheReaderDoes(String keys) throws IOException {
    assertThat(violationsOf(specWith(keys))).isNotEmpty();
    assertThat(read(specWith(keys)).hasErrors()).isTrue();
  }

  private static String specWith(String keys) {
    String sinks = keys.startsWith("sinks") ? "" : "sinks: {out: {from: s, connector: print}}\n";
    return "millrace: 1\n" + sinks + keys;
  }

  private static JsonNode definitionOf(Section section) {
    return SCHEMA
        .getSchemaNode()
        .at(section == Section.SPEC ? "" : "/definitions/" + section.word());
  }

  private static void assertOffers(Section section, String key, Enum<?>[] choices) {
    assertThat(definitionOf(section).path("properties").path(key).path("enum"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(choices).map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList());
  }

  private static Set<ValidationMessage> violationsOf(String spec) {
    return violationsOf(spec, SCHEMA);
  }

  /** Scalars get the types of YAML 1.2, as in an editor. */
  static Set<ValidationMessage> violationsOf(String spec, JsonSchema schema) {
    Object tree =
        new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(spec);
    return schema.validate(new ObjectMapper().<JsonNode>valueToTree(tree));
  }

  private Problems read(String spec) throws IOException {
    Files.writeString(folder.resolve("job.yaml"), spec);
    Problems problems = new Problems();
    var unused = new SpecFiles(folder, problems).pipelines(folder);
    return problems;
  }
}
