package org.splitpen.api.blind;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Limits;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.identity.ClientKey;
import org.splitpen.api.keys.KeyView;
import org.splitpen.api.policy.SignedRequest;
import org.splitpen.api.profile.Profile;
import org.splitpen.protocol.blind.BlindSignature;
import org.splitpen.protocol.blind.Blinding;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;

/** The requester: it blinds a message, has it signed, and unblinds the answer. */
public final class BlindClient {
  private static final Duration PATIENCE = Limits.BLIND_REQUEST.multipliedBy(3);
  private static final Duration PAUSE = Duration.ofMillis(200);

  private final SecureRandom random = new SecureRandom();
  private final PartyClient party;
  private final ClientKey own;

  public BlindClient(PartyClient party, Profile profile) {
    this.party = party;
    this.own = ClientKey.read(profile.certificate(), profile.privateKey());
  }

  /** While another request has the key it waits, and tells {@code waiting} once. */
  public BlindSignature sign(
      KeyView key, byte[] digest, @Nullable String pin, Consumer<String> waiting) {
    boolean told = false;
    for (Call call = Call.within(PATIENCE); ; LockSupport.parkNanos(PAUSE.toNanos())) {
      try {
        return request(key, digest, pin);
      } catch (Problem problem) {
        // A refresh or a restart ends an open request, and a new one is blinded anew.
        if ((problem.type() != ProblemType.KEY_BUSY && problem.type() != ProblemType.OUT_OF_STEP)
            || call.isOver()) {
          throw problem;
        }
        if (!told) {
          waiting.accept(problem.detail());
        }
        told = true;
      }
    }
  }

  private BlindSignature request(KeyView key, byte[] digest, @Nullable String pin) {
    Curve curve = Curve.named(key.curve()).orElseThrow(BlindClient::wrongAnswer);
    String path = "/v1/keys/" + key.id() + "/blind-requests";
    var opened =
        party.call("POST", path, new BlindRequests.Opening(pin), BlindRequests.Opened.class);
    Point publicKey =
        Point.decode(curve, bytes(key.publicKey())).orElseThrow(BlindClient::wrongAnswer);
    try (Blinding blinding =
        Point.decode(curve, bytes(opened.nonce()))
            .flatMap(it -> Blinding.of(publicKey, it, digest, random))
            .orElseThrow(BlindClient::wrongAnswer)) {
      var subject =
          SignedRequest.Subject.digest(
              key.id(), key.name(), key.publicKey(), blinding.blinded().encode());
      String signed =
          SignedRequest.sign(own, subject, Instant.now(), SignedRequest.newNonce()).encode();
      var answered =
          party.call(
              "POST",
              path + "/" + HexFormat.of().formatHex(bytes(opened.id())),
              new BlindRequests.Blinded(blinding.blinded().toString(), signed),
              BlindRequests.Answered.class);
      return Scalar.decode(curve, bytes(answered.s()))
          .flatMap(blinding::unblind)
          .orElseThrow(BlindClient::wrongAnswer);
    }
  }

  private static byte[] bytes(String hex) {
    try {
      return HexFormat.of().parseHex(hex);
    } catch (IllegalArgumentException _) {
      throw wrongAnswer();
    }
  }

  private static Problem wrongAnswer() {
    return new Problem(
        ProblemType.PEER_FAULT,
        "the coordinator's answer gives no blind signature under this key",
        "treat that party as compromised or failing until you know why");
  }
}
