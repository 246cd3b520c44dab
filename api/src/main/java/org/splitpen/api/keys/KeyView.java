package org.splitpen.api.keys;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Names;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.cards.CardView;
import org.splitpen.api.certs.CertificateView;
import org.splitpen.protocol.blind.Blind;

/**
 * A key's public data.
 *
 * @param imported the private key was once whole, in a file
 * @param publicKey the uncompressed point, in hex
 * @param ckaId its {@code CKA_ID}, in hex
 * @param deleteAt when this party destroys its share, after {@code key delete}
 * @param certificate only at a coordinator
 * @param card only at a coordinator, if a card signs in the cosigner's place
 * @param standing only if its protocol is experimental or keeps a state
 */
public record KeyView(
    String id,
    String name,
    String curve,
    String protocol,
    long epoch,
    boolean enabled,
    boolean backedUp,
    boolean imported,
    String publicKey,
    String ckaId,
    Instant created,
    List<HolderView> holders,
    @Nullable Instant deleteAt,
    @Nullable CertificateView certificate,
    @Nullable ProtocolView standing,
    @Nullable CardView card) {

  /** These go into paths and scripts at a client, which a party must not be able to write. */
  public KeyView {
    if (!id.matches("[0-9a-f]{32}")
        || !ckaId.matches("[0-9a-f]+")
        || !Names.printable(name).equals(name)) {
      throw new IllegalArgumentException("a key's id or name is malformed");
    }
  }

  public static Problem signsOnlyBlindly(String name) {
    return new Problem(
        ProblemType.WRONG_KEY_TYPE,
        "the key %s signs only blindly, and the module does not show it".formatted(name),
        "use splitpen blind request, or another key");
  }

  public static Problem hasNoCard(String name) {
    return new Problem(
        ProblemType.NO_CARD_ENROLLED,
        "the key %s has no card at this party".formatted(name),
        "at the cosigner, run splitpen card enrol and splitpen card provision");
  }

  public static Problem needsItsCard(String name) {
    return new Problem(
        ProblemType.CARD_REQUIRED,
        "the key %s signs only with its card".formatted(name),
        "once the card is provisioned, start the program again; or run splitpen card lost at the cosigner");
  }

  public static Problem cardIsSpent(String name) {
    return new Problem(
        ProblemType.CARD_SPENT,
        "the card of the key %s has spent its presignatures, or a refresh has ended them"
            .formatted(name),
        "run splitpen card provision at the cosigner");
  }

  public boolean makesEcdsa() {
    return !protocol.equals(Blind.NAME);
  }

  /** This, unless it is a blind key. */
  public KeyView requireEcdsa() {
    if (!makesEcdsa()) {
      throw signsOnlyBlindly(name);
    }
    return this;
  }

  /** For a list, which thousands of chains would make too long. */
  public KeyView withoutChain() {
    return certificate == null
        ? this
        : new KeyView(
            id,
            name,
            curve,
            protocol,
            epoch,
            enabled,
            backedUp,
            imported,
            publicKey,
            ckaId,
            created,
            holders,
            deleteAt,
            new CertificateView(
                certificate.subject(),
                certificate.issuer(),
                certificate.notAfter(),
                certificate.placeholder(),
                List.of()),
            standing,
            card);
  }

  /**
   * How a key stands with its protocol. Only a coordinator knows {@code frozen} and {@code detail}.
   *
   * @param successor the protocol that a refresh can move it to
   */
  public record ProtocolView(
      boolean experimental, boolean frozen, @Nullable String successor, @Nullable String detail) {}

  /** One of the parties that hold a share; the coordinator has index 1. */
  public record HolderView(int index, String name, String fingerprint) {}
}
