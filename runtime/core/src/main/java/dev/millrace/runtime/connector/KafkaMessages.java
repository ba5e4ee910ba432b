package dev.millrace.runtime.connector;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.format.Origin;
import dev.millrace.runtime.launcher.console.Failure;
import java.io.IOException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Names the topic, partition and offset of a message that cannot be read, whatever its format. */
final class KafkaMessages<T> implements KafkaRecordDeserializationSchema<T> {
  private static final long serialVersionUID = 1L;
  private static final String FIELD = "deserializationSchema";

  /** Another format may ask a server, such as a schema registry, and so do better on a retry. */
  private static final Pattern SELF_CONTAINED =
      Pattern.compile("(flink-)?csv|(\\w+-)?json|avro|protobuf|raw");

  private final KafkaRecordDeserializationSchema<T> format;
  private final String source;
  private final boolean failsAgain;

  private KafkaMessages(KafkaRecordDeserializationSchema<T> format, String source, Endpoint at) {
    this.format = format;
    this.source = source;
    this.failsAgain =
        FormatNames.formats(at).values().stream().allMatch(SELF_CONTAINED.asMatchPredicate());
  }

  static void locateFailures(Object kafkaSource, String name, Endpoint endpoint)
      throws IllegalAccessException {
    var format =
        (KafkaRecordDeserializationSchema<?>) FieldUtils.readField(kafkaSource, FIELD, true);
    FieldUtils.writeField(kafkaSource, FIELD, new KafkaMessages<>(format, name, endpoint), true);
  }

  @Override
  public void open(DeserializationSchema.InitializationContext context) throws Exception {
    format.open(context);
  }

  @Override
  public void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<T> out)
      throws IOException {
    LaterSteps<T> laterSteps = new LaterSteps<>(out);
    try {
      format.deserialize(message, laterSteps);
    } catch (IOException | RuntimeException e) {
      if (laterSteps.haveFailed) {
        throw e;
      }
      String problem = describe(message, e);
      if (failsAgain) {
        throw new DataException(problem, e);
      }
      throw new IOException(problem, e);
    }
  }

  @Override
  public TypeInformation<T> getProducedType() {
    return format.getProducedType();
  }

  private String describe(ConsumerRecord<?, ?> message, Exception failure) {
    String place =
        "%s, partition %d, offset %d"
            .formatted(message.topic(), message.partition(), message.offset());
    // Millrace's own formats have named the source already.
    String cause =
        StringUtils.removeStart(
            new Failure(failure).describe(UnaryOperator.identity()),
            new Origin(source, null).describe(Origin.NO_LINE, ""));
    return new Origin(source, place).describe(Origin.NO_LINE, cause);
  }

  /** The steps after the source run inside the format's call, and their failures are their own. */
  private static final class LaterSteps<T> implements Collector<T> {
    private final Collector<T> out;
    boolean haveFailed;

    LaterSteps(Collector<T> out) {
      this.out = out;
    }

    @Override
    public void collect(T row) {
      haveFailed = true;
      out.collect(row);
      haveFailed = false;
    }

    @Override
    public void close() {
      out.close();
    }
  }
}
