package dev.millrace.runtime.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** Turns values of one type into bytes and back. */
final class Codec<T> {
  private final TypeSerializer<T> serializer;
  private final DataOutputSerializer out = new DataOutputSerializer(128);
  private final DataInputDeserializer in = new DataInputDeserializer();

  Codec(TypeSerializer<T> serializer) {
    this.serializer = serializer;
  }

  byte[] write(T value) {
    try {
      out.clear();
      serializer.serialize(value, out);
      return out.getCopyOfBuffer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  T read(byte[] bytes) {
    try {
      in.setBuffer(bytes);
      return serializer.deserialize(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
