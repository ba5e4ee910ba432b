package dev.millrace.runtime.format.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.flink.core.fs.Path;

/**
 * Unpacks files by their endings. Flink 2.2.1 would stop unseen after the first part of a bzip2
 * file that has several, as parallel compressors write them.
 */
public final class Compression {
  private static final Map<String, String> BY_ENDING =
      Map.of(
          "gz", CompressorStreamFactory.GZIP,
          "gzip", CompressorStreamFactory.GZIP,
          "bz2", CompressorStreamFactory.BZIP2,
          "deflate", CompressorStreamFactory.DEFLATE,
          "xz", CompressorStreamFactory.XZ,
          "zst", CompressorStreamFactory.ZSTANDARD);

  private Compression() {}

  static boolean isUsedBy(Path file) {
    return BY_ENDING.containsKey(ending(file));
  }

  public static InputStream unpack(Path file, InputStream raw) throws IOException {
    String method = BY_ENDING.get(ending(file));
    if (method == null) {
      return raw;
    }
    try {
      return new CompressorStreamFactory(/* decompressUntilEOF= */ true)
          .createCompressorInputStream(method, new BufferedInputStream(raw, 1 << 16));
    } catch (CompressorException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  private static String ending(Path file) {
    String name = file.getName().toLowerCase(Locale.ROOT);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1);
  }
}
