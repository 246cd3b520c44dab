package org.splitpen.alternatives;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.link.Material;

/** The primes of material: from a fixture, but fresh in {@code make test-all} and for P-521. */
public final class TestParts {
  private static final boolean FRESH = System.getenv("SPLITPEN_SLOW") != null;
  private static final Map<List<Object>, byte[]> MADE = new ConcurrentHashMap<>();

  private TestParts() {}

  public static byte[] part(Material material, Curve curve, int index, boolean atCoordinator) {
    if (FRESH || curve == Curve.P521) {
      return MADE.computeIfAbsent(
              List.of(curve == Curve.P521, index, atCoordinator),
              _ -> material.makePart(curve, index))
          .clone();
    }
    return prime(index < 2 ? "safe" + (atCoordinator ? index : 2 + index) : "blum" + (index - 2));
  }

  public static List<byte[]> all(Material material, Curve curve, boolean atCoordinator) {
    return IntStream.range(0, material.parts(atCoordinator))
        .mapToObj(i -> part(material, curve, i, atCoordinator))
        .toList();
  }

  public static byte[] prime(String name) {
    return fixture("primes.properties", name);
  }

  public static byte[] fixture(String file, String name) {
    try (var in = TestParts.class.getResourceAsStream(file)) {
      var values = new Properties();
      values.load(in);
      return HexFormat.of().parseHex(values.getProperty(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
