package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A digest of some texts and files, in order. It uses the JDK alone, so that a mojo can make one.
 */
public final class Digest {
  private final MessageDigest digest;

  public Digest() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256", e);
    }
  }

  public Digest add(String text) {
    digest.update((text.length() + ":" + text).getBytes(UTF_8));
    return this;
  }

  public Digest addContent(Path file) throws IOException {
    add(Long.toString(Files.size(file)));
    try (OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
      Files.copy(file, out);
    }
    return this;
  }

  /** Ends the digest. */
  public String hex() {
    return HexFormat.of().formatHex(digest.digest());
  }
}
