package dev.millrace.runtime.files;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * A folder on any of Flink's file systems. Names are relative to it, and a subfolder's name is
 * empty or ends with a slash. A step that fails throws, where Flink returns false or null.
 */
record Folder(FileSystem fileSystem, Path root) {
  Folder {
    // Flink keeps the closing slash that `out/.` or a URI leaves, and such a path has no name.
    URI uri = root.toUri().normalize();
    root = new Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
  }

  static Folder at(String path) throws IOException {
    Path root = new Path(path);
    FileSystem fileSystem = root.getFileSystem();
    return new Folder(fileSystem, root.makeQualified(fileSystem));
  }

  /** Flink, Spark and Hive all pass over such files and folders when they read. */
  static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  static String parentOf(String name) {
    return name.substring(0, name.lastIndexOf('/', name.length() - 2) + 1);
  }

  Path path(String name) {
    return name.isEmpty() ? root : new Path(root, name);
  }

  boolean exists(String name) throws IOException {
    return fileSystem.exists(path(name));
  }

  /** What is directly in a folder, sorted. Nothing, if the folder is missing. */
  List<FileStatus> list(String folder) throws IOException {
    if (!exists(folder)) {
      return List.of();
    }
    FileStatus[] entries = fileSystem.listStatus(path(folder));
    if (entries == null) {
      throw new IOException("cannot list " + path(folder));
    }
    return Stream.of(entries).sorted(comparing(entry -> entry.getPath().getName())).toList();
  }

  /** The files that a reader of a folder finds, at any depth, with their sizes. */
  SortedMap<String, Long> visibleFiles(String folder) throws IOException {
    SortedMap<String, Long> files = new TreeMap<>();
    for (FileStatus entry : list(folder)) {
      String name = entry.getPath().getName();
      if (isHidden(name)) {
        continue;
      }
      if (entry.isDir()) {
        files.putAll(visibleFiles(folder + name + "/"));
      } else {
        files.put(folder + name, entry.getLen());
      }
    }
    return files;
  }

  FSDataOutputStream create(String name) throws IOException {
    return fileSystem.create(path(name), FileSystem.WriteMode.OVERWRITE);
  }

  /** Creates the target's folder too, since not every file system does. */
  void move(Path from, Path to) throws IOException {
    if (!fileSystem.mkdirs(to.getParent()) || !fileSystem.rename(from, to)) {
      throw new IOException("cannot move " + from + " to " + to);
    }
  }

  void delete(String name) throws IOException {
    if (!fileSystem.delete(path(name), true) && exists(name)) {
      throw new IOException("cannot delete " + path(name));
    }
  }

  /** Deletes a subfolder if it is empty, and each one above it that this leaves empty. */
  void prune(String folder) throws IOException {
    for (String each = folder; !each.isEmpty() && list(each).isEmpty(); each = parentOf(each)) {
      fileSystem.delete(path(each), false);
    }
  }
}
