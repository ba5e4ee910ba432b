package dev.millrace.runtime.files;

import dev.millrace.runtime.IfExists;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.flink.core.fs.FSDataOutputStream;

/**
 * What a run does to a sink's folder. Saved before the first file moves, it is the journal that
 * mends an interrupted run. Kept afterwards, it is the record of which files the sink wrote.
 *
 * @param added the new files, with their sizes
 */
record Change(
    String owner, IfExists ifExists, SortedMap<String, Long> added, SortedSet<String> removed) {

  static Change adding(Destination destination, SortedMap<String, Long> files) {
    return new Change(destination.owner(), destination.ifExists(), files, new TreeSet<>());
  }

  static Change read(Folder folder, String name) throws IOException {
    Properties saved = new Properties();
    try (InputStream in = folder.fileSystem().open(folder.path(name))) {
      saved.load(in);
    }
    SortedMap<String, Long> added = new TreeMap<>();
    SortedSet<String> removed = new TreeSet<>();
    try {
      for (String key : saved.stringPropertyNames()) {
        if (key.startsWith("+")) {
          added.put(inside(key.substring(1)), Long.valueOf(saved.getProperty(key)));
        } else if (key.startsWith("-")) {
          removed.add(inside(key.substring(1)));
        }
      }
      IfExists ifExists = IfExists.valueOf(saved.getProperty("if-exists", ""));
      return new Change(saved.getProperty("owner", ""), ifExists, added, removed);
    } catch (IllegalArgumentException e) {
      throw new IOException("the record " + folder.path(name) + " is damaged", e);
    }
  }

  private static String inside(String name) {
    if (!name.matches("([^./\\\\:][^/\\\\:]*/)*+[^./\\\\:][^/\\\\:]*")) {
      throw new IllegalArgumentException(name + " is not a file of the folder");
    }
    return name;
  }

  void write(Folder folder, String name) throws IOException {
    Properties saved = new Properties();
    saved.setProperty("owner", owner);
    saved.setProperty("if-exists", ifExists.name());
    added.forEach((file, size) -> saved.setProperty("+" + file, size.toString()));
    removed.forEach(file -> saved.setProperty("-" + file, ""));
    try (FSDataOutputStream out = folder.create(name)) {
      saved.store(out, null);
      out.sync();
    }
  }
}
