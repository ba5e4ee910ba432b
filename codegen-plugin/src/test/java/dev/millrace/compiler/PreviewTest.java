package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.launcher.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.flink.util.function.FunctionUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code job run --preview}, on generated classes. No test gives the sink's secret. */
class PreviewTest {
  private static final String SPEC =
      """
      millrace: 1
      max-delay: 0s
      checkpoint: {every: 10ms, dir: "file://${data}/checkpoints"}
      params:
        data: {type: STRING, example: /data}
        port: {type: INT}
        least: {type: INT, default: 2}
        password: {type: STRING, secret: true}
      sources:
        sales:
          connector: filesystem
          format: csv
          options: {path: "${data}/sales.csv"}
          columns: {商品: STRING, price: "DECIMAL(6, 2)", n: INT}
          on-error: reject
        strict:
          connector: filesystem
          format: csv
          options: {path: "${data}/sales.csv"}
          columns: {商品: STRING, n: INT}
        typed:
          connector: socket
          format: csv
          options: {hostname: 127.0.0.1, port: "${port}"}
          columns: {word: STRING}
      views:
        totals: {from: sales, group-by: [商品], aggregate: {n: sum(n)}}
        unused: {from: totals, where: "n >= ${least}"}
        pairs: {from: sales, as: a, join: [{with: sales, as: b, on: a.n + 3 = b.n}], select: [a.n]}
        counts: {from: typed, group-by: [word], aggregate: {n: count(*)}}
      sinks:
        database:
          from: counts
          connector: jdbc
          options: {url: "jdbc:derby:memory:none", table-name: t, username: u, password: "${password}"}
        files: {from: sales, connector: filesystem, format: csv, options: {path: "${data}/out"}}
        bad: {from: rejects, connector: print}
      """;
  private static final String SALES =
      "商品,price,n\n苹果,100.00,1\n\"two\nlines\",,1\ncafe\u0301 🍎,4.50,1\n苹果,3.00,4\ntea,1.00,many\n";

  @TempDir static Path folder;
  private static Pipeline pipeline;

  @BeforeAll
  static void build() {
    pipeline = Build.of(folder, Map.of("job.yaml", SPEC, "sales.csv", SALES)).compiled();
  }

  @Test
  void rowsLineUpInAnyScriptAndNothingIsWritten() {
    Terminal terminal = preview("sales");

    assertThat(terminal.out())
        .as(terminal.err())
        .isEqualTo(
            """
            商品       |  price | n
            -----------+--------+--
            苹果       | 100.00 | 1
            two\\nlines | <NULL> | 1
            cafe\u0301 🍎    |   4.50 | 1
            苹果       |   3.00 | 4
            """);
    assertThat(terminal.err()).isEqualTo("sales: 4 rows\n  1 rejected in sales\n");
    assertThat(terminal.status()).isZero();
    assertThat(List.of(folder.resolve("out"), folder.resolve("checkpoints"), Path.of(".millrace")))
        .allSatisfy(path -> assertThat(path).doesNotExist());
  }

  @Test
  void aViewThatNoSinkReadsShowsItsFinalRowsWithItsParams() {
    Terminal terminal = preview("unused", "--param", "least=3");

    assertThat(terminal.out().lines()).containsExactly("商品 | n", "-----+--", "苹果 | 5");
    assertThat(terminal.err()).startsWith("unused: 1 row, after all updates\n");
  }

  @Test
  void aSourceThatIsReadTwiceRejectsOnce() {
    Terminal terminal = preview("pairs", "--limit", "5", "--parallelism", "2");

    assertThat(terminal.out().lines()).containsExactly("n", "-", "1", "1", "1");
    assertThat(terminal.err()).isEqualTo("pairs: 3 rows\n  1 rejected in sales\n");
  }

  @Test
  void rejectsCanBePreviewed() {
    assertThat(preview("rejects").out().lines())
        .hasSize(3)
        .last()
        .asString()
        .startsWith("sales ")
        .endsWith("| tea,1.00,many");
  }

  @Test
  void aBadRowStopsItAfterTheRowsBeforeItUnlessThoseAreEnough() {
    Terminal all = preview("strict");
    Terminal two = preview("strict", "--limit", "2");

    assertThat(all.status()).isEqualTo(1);
    assertThat(all.err()).contains("error: ", "sales.csv", "'many'");
    assertThat(two.status()).as(two.err()).isZero();
    assertThat(two.out().lines()).hasSize(4);
    assertThat(two.err()).isEqualTo("strict: the first 2 rows; --limit N shows more\n");
  }

  @Test
  void anEndlessStreamShowsItsChangesAsTheyComeAndStopsAtTheLimit() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      CompletableFuture<Socket> client =
          CompletableFuture.supplyAsync(
              FunctionUtils.uncheckedSupplier(() -> send(server.accept(), "tea\n")));
      AtomicBoolean hasSentMore = new AtomicBoolean();
      Terminal terminal =
          new Terminal(pipeline)
              .watching(
                  shown -> {
                    if (shown.contains("tea") && !hasSentMore.getAndSet(true)) {
                      send(client.join(), "marmalade\ntea\nmore\n");
                    }
                    return false;
                  })
              .run(words("counts", "--limit", "3", "--param", "port=" + server.getLocalPort()));
      client.join().close();

      assertThat(terminal.out())
          .as(terminal.err())
          .isEqualTo(
              """
              op | word | n
              ---+------+--
              +I | tea  | 1

              op | word      | n
              ---+-----------+--
              +I | marmalade | 1
              -U | tea       | 1
              +U | tea       | 2
              """);
      assertThat(terminal.err()).isEqualTo("counts: the first 3 changes; --limit N shows more\n");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          total             | no source or view 'total'; did you mean 'totals'?
          database          | 'database' is a sink; its rows are those of --preview counts
          totals --limit 0  | --limit must be at least 1
          totals --fresh    | a preview has no state
          counts            | param 'port' has no value
          """)
  void aWrongCallSaysWhatIsWrong(String options, String message) {
    Terminal terminal = preview(options.split(" "));

    assertThat(terminal.err()).startsWith("error: " + message);
    assertThat(terminal.status()).isEqualTo(2);
  }

  private static Socket send(Socket client, String lines) {
    try {
      client.getOutputStream().write(lines.getBytes(UTF_8));
      return client;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Terminal preview(String... options) {
    return new Terminal(pipeline).run(words(options));
  }

  private static List<String> words(String... options) {
    return Stream.concat(
            Stream.of("run", "job", "--param", "data=" + folder, "--preview"), Stream.of(options))
        .toList();
  }
}
