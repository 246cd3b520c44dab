package org.splitpen.ceremony.plan;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.RecoveryKey;

/** A recovery key as files hold it: D and every D_l, uncompressed and in hex. */
public record PublicShares(String curve, String publicKey, List<String> publicShares) {
  public static PublicShares of(RecoveryKey key) {
    return of(key.publicKey(), key.publicShares());
  }

  static PublicShares of(Point publicKey, List<Point> publicShares) {
    return new PublicShares(
        publicKey.curve().id(),
        publicKey.toString(),
        publicShares.stream().map(Point::toString).toList());
  }

  /** What names a committee through every reshare: the hash of its D on each curve. */
  public static String id(List<PublicShares> keys) {
    var points = new HashMap<String, String>();
    keys.forEach(key -> points.put(key.curve, key.publicKey));
    return Statements.hash("committee-id", points);
  }

  /** Empty unless all are points of the curve, on one polynomial of degree threshold - 1. */
  public Optional<RecoveryKey> decode(int threshold) {
    try {
      Curve on = Curve.named(curve).orElseThrow(IllegalArgumentException::new);
      var shares = publicShares.stream().map(hex -> point(on, hex)).toList();
      var key = RecoveryKey.of(threshold, point(on, publicKey), shares);
      return Optional.of(key).filter(it -> equals(of(it)));
    } catch (RecoveryFault | IllegalArgumentException refused) {
      return Optional.empty();
    }
  }

  private static Point point(Curve curve, String hex) {
    return Point.decode(curve, HexFormat.of().parseHex(hex))
        .orElseThrow(IllegalArgumentException::new);
  }
}
