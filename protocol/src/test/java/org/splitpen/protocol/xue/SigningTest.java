package org.splitpen.protocol.xue;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitpen.protocol.Edits.flip;
import static org.splitpen.protocol.Links.CURVE;
import static org.splitpen.protocol.Links.XUE_OT;
import static org.splitpen.protocol.Links.digest;
import static org.splitpen.protocol.Links.open;
import static org.splitpen.protocol.Links.send;
import static org.splitpen.protocol.Oracle.bytesOf;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitpen.protocol.OpenSsl;
import org.splitpen.protocol.Oracle;
import org.splitpen.protocol.Seeded;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Signature;
import org.splitpen.protocol.link.PartialSignature;
import org.splitpen.protocol.link.Presignature;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.SigningRequest;
import org.splitpen.protocol.link.Turn;
import org.splitpen.protocol.memory.LocalKey;
import org.splitpen.protocol.memory.LocalLink;

class SigningTest {
  @ParameterizedTest
  @EnumSource
  void opensslVerifiesSignaturesOnEveryKindOfDigest(Curve curve, @TempDir Path folder)
      throws Exception {
    var random = Seeded.random(1);
    var key = LocalKey.generate(curve, 2, random);
    Point publicKey = key.commit().publicKey();
    var link = LocalLink.open(XUE_OT, key, 2, random);
    var pool = new ArrayDeque<>(link.presign(16));

    for (byte[] digest : digests(curve)) {
      Signature signature = link.sign(pool.pop(), digest);

      assertThat(Oracle.verifies(publicKey, digest, signature)).isTrue();
      int width = curve.scalarBytes();
      assertThat(new BigInteger(1, signature.fixedWidth(), width, width))
          .isLessThanOrEqualTo(Oracle.order(curve).shiftRight(1));
      // The command refuses more than 64 bytes, which only P-521 would use.
      if (digest.length <= 64 || width <= 64) {
        byte[] given = Arrays.copyOf(digest, Math.min(64, digest.length));
        assertThat(OpenSsl.verifies(folder, publicKey, given, signature)).isTrue();
        assertThat(OpenSsl.verifies(folder, publicKey, flip(given, 0), signature)).isFalse();
      }
    }
  }

  /** Short, usual, long, zero, equal to q and above q. */
  private static List<byte[]> digests(Curve curve) {
    var digests = new ArrayList<byte[]>();
    for (int length : new int[] {1, 20, 32, 48, 64, Protocol.MAX_DIGEST_BYTES}) {
      digests.add(Seeded.bytes(new Random(length), length));
    }
    int width = curve.scalarBytes();
    BigInteger q = Oracle.order(curve);
    digests.add(new byte[32]);
    digests.add(bytesOf(q.shiftLeft(8 * width - q.bitLength()), width));
    digests.add(bytesOf(ONE.shiftLeft(8 * width).subtract(ONE), width));
    return digests;
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 8})
  void everyCosignerSignsWithTheCoordinator(int holders, @TempDir Path folder) throws Exception {
    var random = Seeded.random(holders);
    var key = LocalKey.generate(CURVE, holders, random);

    for (int cosigner = 2; cosigner <= holders; cosigner++) {
      try (var link = LocalLink.open(XUE_OT, key, cosigner, random)) {
        Signature signature = link.sign(link.presign(8).getLast(), digest(cosigner));
        assertThat(OpenSsl.verifies(folder, key.commit().publicKey(), digest(cosigner), signature))
            .isTrue();
      }
    }
  }

  @Test
  void theCosignerSeesWhatItSignsAndWhatToRecord() throws Exception {
    var link = open();
    Presignature presignature = link.presign(8).get(5);
    var turn = send(presignature.sign(digest(1), "Zoë\n"));

    SigningRequest request = link.cosigner().take(turn.message());
    var partial = (PartialSignature) request.sign();
    Signature signature = ((Turn.Done<Signature>) turn.receive(partial.reply())).value();

    assertThat(request.bid()).isEqualTo(presignature.bid());
    assertThat(request.index()).isEqualTo(5);
    assertThat(request.digest()).isEqualTo(digest(1));
    assertThat(request.client()).isEqualTo("Zoë\n");
    assertThat(HexFormat.of().formatHex(signature.fixedWidth())).startsWith(partial.r());
  }

  @Test
  void everyPresignatureHasItsOwnNonce() throws Exception {
    var link = open();
    var nonces = new HashSet<String>();
    for (int batch = 0; batch < 3; batch++) {
      for (Presignature presignature : link.presign(8)) {
        byte[] message = send(presignature.sign(digest(1), "ana")).message();
        nonces.add(((PartialSignature) link.cosigner().take(message).sign()).nonce());
      }
    }
    assertThat(nonces).hasSize(24);
  }

  @Test
  void signingNeedsNeitherShare() throws Exception {
    var key = LocalKey.generate(CURVE, 2, Seeded.random(3));
    var link = LocalLink.open(XUE_OT, key, 2, Seeded.random(4));
    Presignature presignature = link.presign(8).getFirst();
    key.close();

    Signature signature = link.sign(presignature, digest(1));

    assertThat(Oracle.verifies(key.commit().publicKey(), digest(1), signature)).isTrue();
  }

  @Test
  void aRequestPastTheLimitsCostsNoPresignature() throws Exception {
    var link = open();
    Presignature presignature = link.presign(8).getFirst();

    for (int length : new int[] {0, Protocol.MAX_DIGEST_BYTES + 1}) {
      assertThatThrownBy(() -> presignature.sign(new byte[length], "ana"))
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThatThrownBy(() -> presignature.sign(digest(1), "é".repeat(129)))
        .isInstanceOf(IllegalArgumentException.class);

    byte[] longest = send(presignature.sign(new byte[128], "é".repeat(128))).message();
    assertThat(longest).hasSize(link.cosigner().maxMessageBytes());
    assertThat(link.consent(longest)).isNotEmpty();
  }

  @Test
  void aSignatureOnP256TakesUnder45Kilobytes() throws Exception {
    var link = open();
    long opening = link.traffic();
    for (Presignature presignature : link.presign(8)) {
      link.sign(presignature, digest(1));
    }
    assertThat((link.traffic() - opening) / 8).isBetween(40_000L, 45_000L);
  }
}
