package org.splitpen.protocol;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads a party's private state, as only that party can: to cheat, or to see it wiped. */
public final class Memory {
  private Memory() {}

  /** Follows a path of fields, such as {@code "seeds.delta"}. */
  public static <T> T read(Object owner, String path, Class<T> type) {
    Object value = owner;
    for (String name : path.split("\\.", -1)) {
      value =
          valueOf(
              fieldsOf(value).filter(it -> it.getName().equals(name)).findFirst().orElseThrow(),
              value);
    }
    return type.cast(value);
  }

  /** The nearest object of a type that {@code owner} reaches through our own classes. */
  public static <T> T find(Object owner, Class<T> type) {
    List<Object> level = List.of(owner);
    while (!level.isEmpty() && level.stream().noneMatch(type::isInstance)) {
      level =
          level.stream()
              .flatMap(it -> fieldsOf(it).map(field -> valueOf(field, it)))
              .filter(Objects::nonNull)
              .toList();
    }
    return level.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }

  private static Stream<Field> fieldsOf(Object owner) {
    return Stream.<Class<?>>iterate(
            owner.getClass(), it -> it.getName().startsWith("org.splitpen."), Class::getSuperclass)
        .flatMap(it -> Stream.of(it.getDeclaredFields()))
        .filter(it -> !Modifier.isStatic(it.getModifiers()));
  }

  private static Object valueOf(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + field, e);
    }
  }
}
