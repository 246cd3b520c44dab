package org.splitpen.protocol.generation;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.protocol.Check;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.PeerFault;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.curve.Scalar;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.protocol.proof.Transcript;
import org.splitpen.protocol.secret.Secrets;

/** Whoever has a whole key, and deals it to its holders (section 2.6). It keeps no secret. */
public final class Importer {
  /** The importer is no holder, and its value of the line is the key itself. */
  static final int INDEX = 0;

  private final Split split;

  /**
   * What the importer wants. None of it may rest on the coordinator's word.
   *
   * @param keyId drawn by the importer, so that no offer from an earlier run fits this one
   * @param holders fingerprints in order of index
   */
  public record Order(KeyId keyId, String keyName, String protocol, List<String> holders) {
    private boolean isMetBy(Proposal run, Curve curve) {
      return run.isImport()
          && run.keyId().equals(keyId)
          && run.keyName().equals(keyName)
          && run.curve() == curve
          && run.protocol().equals(protocol)
          && run.holders().stream().map(Holder::fingerprint).toList().equals(holders);
    }
  }

  private Importer(Split split) {
    this.split = split;
  }

  /** Splits {@code x}, which the caller wipes, if every holder of the order made its offer. */
  public static Importer deal(
      Order order, byte[] proposal, List<byte[]> messages, SecretScalar x, SecureRandom random)
      throws ProtocolFailure {
    Proposal run = Proposal.decode(proposal);
    // A coordinator that could name or add a holder would be sent two shares.
    if (!order.isMetBy(run, x.curve())) {
      throw new PeerFault(Holder.COORDINATOR, Check.IMPORT_ORDER);
    }
    Offers offers = Offers.verified(run, INDEX, messages);
    try (var secrets = new Secrets()) {
      // A holder that guessed the slope would have x. Hashing x in guards against a weak generator.
      SecretScalar slope =
          secrets.own(
              Transcript.labelled(run.curve(), "import-slope")
                  .add(offers.runId())
                  .add(x)
                  .add(secrets.draw(Transcript.NONCE_BYTES, random))
                  .toSecretScalar());
      Point publicKey = x.timesBase();
      Point slopePoint = slope.timesBase();
      var ciphertexts = new ArrayList<byte[]>();
      for (int j = 1; j <= run.holders().size(); j++) {
        var unusableKey = new PeerFault(j, Check.ENCODING);
        SecretScalar share =
            secrets.own(x.secretCopy()).addProduct(slope, Scalar.of(run.curve(), j));
        ciphertexts.add(
            RunKey.encrypt(offers.runKey(j), offers.info(j, publicKey, slopePoint), share, random)
                .orElseThrow(() -> unusableKey));
      }
      return new Importer(Split.proven(offers, x, slopePoint, ciphertexts, random));
    }
  }

  /** For the coordinator to relay after the offers. */
  public byte[] message() {
    return split.encode();
  }

  /** The key, if every holder has signed for its share of this very split. */
  public SharedKey confirm(byte[] encodedCommit) throws ProtocolFailure {
    Commit commit = Commit.decode(encodedCommit);
    if (!commit.key().equals(split.outcome().key())) {
      throw new PeerFault(Holder.COORDINATOR, Check.AGREEMENT);
    }
    return commit.key();
  }
}
