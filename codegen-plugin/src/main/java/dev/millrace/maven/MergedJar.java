package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a class path as one jar. The same content gives the same bytes, on any day. */
final class MergedJar {
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);
  private static final String SERVICES = "META-INF/services/";

  /** These describe one jar, and would be wrong about a merged one. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "(?i)META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]*\\.(SF|RSA|DSA|EC)|SIG-[^/]*)"
              + "|(META-INF/versions/\\d+/)?module-info\\.class");

  /** Every library's copy of these counts, so they are joined. Of other names, the first wins. */
  private static final Pattern JOINED =
      Pattern.compile("(?i)(META-INF/)?(LICEN[CS]E|NOTICE)(\\.txt|\\.md)?|reference\\.conf");

  private final SortedMap<String, List<Path>> entries = new TreeMap<>();
  private final Manifest manifest = new Manifest();

  private MergedJar(Map<String, String> attributes) {
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    new TreeMap<>(attributes).forEach(manifest.getMainAttributes()::putValue);
  }

  /**
   * Leaves the jar untouched if it is already right.
   *
   * @param classPath jars and folders of classes; a missing folder counts as empty
   * @param attributes for the manifest
   */
  static void write(Path jar, List<Path> classPath, Map<String, String> attributes)
      throws IOException {
    MergedJar merged = new MergedJar(attributes);
    List<FileSystem> open = new ArrayList<>();
    try {
      for (Path element : classPath) {
        if (Files.isRegularFile(element)) {
          FileSystem library = FileSystems.newFileSystem(element);
          open.add(library);
          merged.add(library.getPath("/"));
        } else {
          merged.add(element);
        }
      }
      Folders.replace(jar, merged::writeTo);
    } finally {
      for (FileSystem library : open) {
        library.close();
      }
    }
  }

  private void add(Path root) throws IOException {
    for (Path file : Folders.files(root)) {
      String name = Folders.relativeName(root, file);
      if (LEFT_OUT.matcher(name).matches()) {
        continue;
      }
      if (name.startsWith("META-INF/versions/")) {
        manifest.getMainAttributes().put(Attributes.Name.MULTI_RELEASE, "true");
      }
      entries.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
      // Libraries that scan a package find it by its folder's entry.
      for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
        entries.putIfAbsent(name.substring(0, end + 1), List.of());
      }
    }
  }

  private void writeTo(Path jar) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      begin(out, JarFile.MANIFEST_NAME);
      manifest.write(out);
      for (Map.Entry<String, List<Path>> entry : entries.entrySet()) {
        String name = entry.getKey();
        List<Path> copies = entry.getValue();
        begin(out, name);
        if (copies.size() > 1 && (name.startsWith(SERVICES) || JOINED.matcher(name).matches())) {
          out.write(joined(copies));
        } else if (!copies.isEmpty()) {
          try (InputStream in = Files.newInputStream(copies.get(0))) {
            in.transferTo(out);
          }
        }
      }
    }
  }

  private static byte[] joined(List<Path> copies) throws IOException {
    Set<String> texts = new LinkedHashSet<>();
    for (Path copy : copies) {
      texts.add(new String(Files.readAllBytes(copy), UTF_8).stripTrailing() + "\n");
    }
    return String.join("", texts).getBytes(UTF_8);
  }

  private static void begin(ZipOutputStream out, String name) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(ENTRY_TIME);
    out.putNextEntry(entry);
  }
}
