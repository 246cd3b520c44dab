package org.splitpen.e2e.faults;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** Every signature that was released, each judged by the JDK as it arrives. */
final class Signatures {
  record Released(String key, String digest, BigInteger r) {}

  private final Queue<Released> released = new ConcurrentLinkedQueue<>();
  private final Breaches breaches;

  Signatures(Breaches breaches) {
    this.breaches = breaches;
  }

  /** Whether {@code signer} gave a signature, valid or not, on a new digest. */
  boolean ask(Keys.Key key, Function<byte[], Optional<byte[]>> signer) {
    byte[] digest = new byte[32];
    ThreadLocalRandom.current().nextBytes(digest);
    Optional<byte[]> answer = signer.apply(digest);
    answer.ifPresent(signature -> {
      String hex = HexFormat.of().formatHex(digest);
      if (!verifies(key, digest, signature)) {
        breaches.add(Promise.VERIFIED, "%s gave a bad signature on %s".formatted(key.name(), hex));
      }
      released.add(
          new Released(key.id(), hex, new BigInteger(1, signature, 0, signature.length / 2)));
    });
    return answer.isPresent();
  }

  boolean ask(Keys.Key key, ModuleClient module) {
    return ask(key, digest -> module.sign(key.name(), digest));
  }

  List<Released> released() {
    return List.copyOf(released);
  }

  private static boolean verifies(Keys.Key key, byte[] digest, byte[] signature) {
    try {
      var verifier = Signature.getInstance("NONEwithECDSAinP1363Format", "SunEC");
      verifier.initVerify(key.publicKey());
      verifier.update(digest);
      return verifier.verify(signature);
    } catch (GeneralSecurityException _) {
      return false;
    }
  }
}
