package org.splitpen.protocol.link;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.splitpen.protocol.blind.Blind;

/** The protocols on the class path. */
public final class Protocols {
  public static final String DEFAULT = "xue-ot";

  private static final List<Protocol> ALL =
      ServiceLoader.load(Protocol.class, Protocol.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private static final List<KeyType> TYPES =
      Stream.<KeyType>concat(ALL.stream(), Stream.of(new Blind())).toList();

  private Protocols() {}

  /** A protocol, or the type that signs blindly. */
  public static Optional<KeyType> type(String name) {
    return TYPES.stream().filter(type -> type.name().equals(name)).findFirst();
  }

  public static Optional<Protocol> named(String name) {
    return ALL.stream().filter(protocol -> protocol.name().equals(name)).findFirst();
  }

  /** Whether a key of the first protocol may have the second after a refresh. */
  public static boolean mayFollow(String before, String after) {
    return before.equals(after)
        || named(before).flatMap(Protocol::successor).equals(Optional.of(after));
  }

  public static List<String> names() {
    return ALL.stream().map(Protocol::name).sorted().toList();
  }
}
