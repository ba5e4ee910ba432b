package dev.millrace.runtime.format.file;

import dev.millrace.runtime.format.RecordScanner.Position;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.util.function.BiConsumerWithException;
import org.apache.flink.util.function.FunctionWithException;

/** The form of the source's state in checkpoints. */
final class StateSerializers {
  static final SimpleVersionedSerializer<FileSplit> SPLIT =
      new Versioned<>(StateSerializers::writeSplit, StateSerializers::readSplit);
  static final SimpleVersionedSerializer<Backlog> BACKLOG =
      new Versioned<>(StateSerializers::writeBacklog, StateSerializers::readBacklog);

  private StateSerializers() {}

  private static void writeSplit(FileSplit split, DataOutput out) throws IOException {
    out.writeUTF(split.path().toUri().toString());
    out.writeLong(split.size());
    out.writeLong(split.modified());
    out.writeLong(split.from().offset());
    out.writeLong(split.from().line());
    out.writeLong(split.end());
  }

  private static FileSplit readSplit(DataInput in) throws IOException {
    return new FileSplit(
        new Path(URI.create(in.readUTF())),
        in.readLong(),
        in.readLong(),
        new Position(in.readLong(), in.readLong()),
        in.readLong());
  }

  private static void writeBacklog(Backlog backlog, DataOutput out) throws IOException {
    out.writeInt(backlog.splits().size());
    for (FileSplit split : backlog.splits()) {
      writeSplit(split, out);
    }
    out.writeInt(backlog.seen().size());
    for (String path : backlog.seen()) {
      out.writeUTF(path);
    }
    out.writeBoolean(backlog.listed());
  }

  private static Backlog readBacklog(DataInput in) throws IOException {
    List<FileSplit> splits = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      splits.add(readSplit(in));
    }
    Set<String> seen = new HashSet<>();
    for (int left = in.readInt(); left > 0; left--) {
      seen.add(in.readUTF());
    }
    return new Backlog(splits, seen, in.readBoolean());
  }

  private record Versioned<T>(
      BiConsumerWithException<T, DataOutput, IOException> writer,
      FunctionWithException<DataInput, T, IOException> reader)
      implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(T value) throws IOException {
      DataOutputSerializer out = new DataOutputSerializer(256);
      writer.accept(value, out);
      return out.getCopyOfBuffer();
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
      if (version != getVersion()) {
        throw new IOException("a newer Millrace wrote this state, in version " + version);
      }
      return reader.apply(new DataInputDeserializer(bytes));
    }
  }
}
