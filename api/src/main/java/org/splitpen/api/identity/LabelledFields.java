package org.splitpen.api.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The one encoding of a label and named fields, for signing or hashing. */
public final class LabelledFields {
  private LabelledFields() {}

  /** The label, then each name and value in order of name, each as UTF-8 after its length. */
  public static byte[] encode(String label, Map<String, ?> fields) {
    List<byte[]> parts = new ArrayList<>(1 + 2 * fields.size());
    parts.add(label.getBytes(UTF_8));
    sorted(fields)
        .forEach((name, value) -> {
          parts.add(name.getBytes(UTF_8));
          parts.add(String.valueOf(value).getBytes(UTF_8));
        });
    int size = 0;
    for (byte[] part : parts) {
      size += Integer.BYTES + part.length;
    }
    var out = ByteBuffer.allocate(size);
    parts.forEach(part -> out.putInt(part.length).put(part));
    return out.array();
  }

  // Checking a log hashes millions of maps that are in order already.
  private static Map<String, ?> sorted(Map<String, ?> fields) {
    return fields instanceof TreeMap<String, ?> tree && tree.comparator() == null
        ? tree
        : new TreeMap<>(fields);
  }
}
