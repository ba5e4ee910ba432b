package dev.millrace.runtime.format.file;

import dev.millrace.runtime.format.Origin;
import dev.millrace.runtime.format.RecordScanner.Position;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.connector.file.src.enumerate.DefaultFileFilter;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.UnsupportedFileSystemSchemeException;
import org.apache.flink.table.utils.PartitionPathUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files of a source: the one at its path, or all that are below it and not hidden.
 *
 * @param pattern what the whole path of a file must match, if anything
 * @param nullFolder the value in a partition's folder name that stands for NULL
 */
public record FileSet(String relation, Path root, @Nullable String pattern, String nullFolder)
    implements Serializable {

  /** The files, in order. */
  public List<Path> paths() throws IOException {
    return list().stream().map(FileSplit::path).toList();
  }

  /** One split for each file, in the order of their paths. */
  List<FileSplit> list() throws IOException {
    FileStatus top = rootStatus();
    List<FileSplit> found = new ArrayList<>();
    Pattern wanted = Pattern.compile(pattern == null ? "(?s).*" : pattern);
    add(root.getFileSystem(), top, wanted, found);
    found.sort(Comparator.comparing(split -> split.path().getPath()));
    return found;
  }

  /** Stops the job if there is nothing at the path. */
  FileStatus rootStatus() throws IOException {
    Origin source = new Origin(relation, null);
    try {
      return root.getFileSystem().getFileStatus(root);
    } catch (UnsupportedFileSystemSchemeException e) {
      throw source.failure(
          Origin.NO_LINE,
          "the path %s needs Flink's plugin for '%s'".formatted(root, root.toUri().getScheme()));
    } catch (FileNotFoundException e) {
      String path = shown(root.makeQualified(root.getFileSystem()));
      String advice =
          path.contains("*")
              ? "; give the folder, and choose its files with source.path.regex-pattern"
              : "";
      throw source.failure(Origin.NO_LINE, "the path " + path + " does not exist" + advice);
    }
  }

  private void add(FileSystem files, FileStatus entry, Pattern wanted, List<FileSplit> found)
      throws IOException {
    Path path = entry.getPath();
    if (!entry.isDir()) {
      if (wanted.matcher(path.getPath()).matches()) {
        found.add(
            new FileSplit(
                path,
                entry.getLen(),
                entry.getModificationTime(),
                Position.START,
                FileSplit.TO_THE_END));
      }
      return;
    }
    FileStatus[] children = files.listStatus(path);
    if (children == null) {
      throw origin(path).failure(Origin.NO_LINE, "the folder cannot be listed");
    }
    for (FileStatus child : children) {
      if (!isHidden(child)) {
        add(files, child, wanted, found);
      }
    }
  }

  /**
   * A partition's folder is not hidden just because its column's name starts with an underscore.
   */
  private static boolean isHidden(FileStatus entry) {
    String name = entry.getPath().getName();
    return !new DefaultFileFilter().test(entry.getPath())
        && !(entry.isDir() && name.startsWith("_") && name.contains("="));
  }

  /** The values that the folders above a file give, as {@code year=2024/} does. */
  public Map<String, @Nullable String> partitionOf(Path file) throws IOException {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    int rootDepth = root.makeQualified(file.getFileSystem()).depth();
    for (Path folder = file.getParent();
        folder != null && folder.depth() > rootDepth;
        folder = folder.getParent()) {
      String[] parts = folder.getName().split("=", 2);
      if (parts.length == 2) {
        String value = PartitionPathUtils.unescapePathName(parts[1]);
        values.putIfAbsent(
            PartitionPathUtils.unescapePathName(parts[0]), value.equals(nullFolder) ? null : value);
      }
    }
    return values;
  }

  boolean isLocal() {
    String scheme = root.toUri().getScheme();
    return "file".equals(scheme == null ? FileSystem.getDefaultFsUri().getScheme() : scheme);
  }

  Origin origin(Path file) {
    return new Origin(relation, shown(file));
  }

  private static String shown(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.getPath() : path.toString();
  }
}
