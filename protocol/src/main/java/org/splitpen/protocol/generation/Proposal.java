package org.splitpen.protocol.generation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.OutOfStep;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.curve.Curve;
import org.splitpen.protocol.curve.Point;
import org.splitpen.protocol.wire.Reader;
import org.splitpen.protocol.wire.Writer;

/**
 * What a run is to make. A holder takes part only if its own administrator has pinned every other
 * holder and every committee named here; this module cannot check that.
 *
 * @param holders in order of their indices, from the coordinator at 1
 * @param committees the D that each holder backs its share up to; empty if there are no backups
 * @param basis what a refresh starts from; a generation, which makes epoch 1, has none
 * @param ckaId the PKCS#11 id in hex, which holders sign so that no kit can swap two keys' ids
 * @param imported the first shares came from an importer, and no holder dealt (section 2.6)
 */
public record Proposal(
    KeyId keyId,
    String keyName,
    Curve curve,
    String protocol,
    int epoch,
    int attempt,
    List<Holder> holders,
    List<Point> committees,
    @Nullable Basis basis,
    String ckaId,
    boolean imported) {
  private static final int VERSION = 1;

  /** Set in the version byte if a CKA_ID follows, which it does unless it is the key's id. */
  private static final int OWN_CKA_ID = 0x80;

  /** Set in the version byte at every epoch of an imported key. */
  private static final int IMPORTED = 0x40;

  private static final int MAX_CKA_ID_BYTES = 128;
  private static final int MAX_NAME_BYTES = 128;
  private static final int MAX_ID_BYTES = 32;

  /** Throws IllegalArgumentException, with a message fit for a user, if a value is out of range. */
  public Proposal {
    holders = List.copyOf(holders);
    committees = List.copyOf(committees);
    require(
        !keyName.isEmpty()
            && UTF_8.newEncoder().canEncode(keyName)
            && keyName.getBytes(UTF_8).length <= MAX_NAME_BYTES
            && keyName.codePoints().noneMatch(Character::isISOControl),
        "a key's name is 1 to 128 bytes of text, without control characters");
    require(
        protocol.matches("[a-z0-9-]{1,32}"),
        "a protocol's name is lower-case letters, digits and hyphens");
    require(epoch >= 1 && attempt >= 0, "epochs count from 1, and an attempt is not negative");
    require(holders.size() >= 2 && holders.size() <= Holder.MAX, "a key has 2 to 8 holders");
    for (int i = 0; i < holders.size(); i++) {
      require(holders.get(i).index() == i + 1, "holders are numbered in order, from 1");
    }
    require(
        holders.stream().map(Holder::fingerprint).distinct().count() == holders.size(),
        "one party cannot be two holders of a key");
    require(
        committees.isEmpty() || committees.size() == holders.size(),
        "either every holder has a committee, or none has");
    require(
        basis == null ? epoch == 1 : epoch > 1 && basis.publicShares().size() == holders.size(),
        "every epoch after the first starts from the same holders' public shares");
    require(ckaId.matches("([0-9a-f]{2}){1,128}"), "a CKA_ID is 1 to 128 bytes");
  }

  /** For a key whose CKA_ID is its id. */
  public Proposal(
      KeyId keyId,
      String keyName,
      Curve curve,
      String protocol,
      int epoch,
      int attempt,
      List<Holder> holders,
      List<Point> committees,
      @Nullable Basis basis) {
    this(
        keyId,
        keyName,
        curve,
        protocol,
        epoch,
        attempt,
        holders,
        committees,
        basis,
        keyId.hex(),
        false);
  }

  /** A generation without backups. */
  public Proposal(
      KeyId keyId,
      String keyName,
      Curve curve,
      String protocol,
      int epoch,
      int attempt,
      List<Holder> holders) {
    this(keyId, keyName, curve, protocol, epoch, attempt, holders, List.of(), null);
  }

  /** The refresh that gives {@code current} its next epoch. */
  public static Proposal toRefresh(SharedKey current, int attempt, List<Point> committees) {
    return toRefresh(current, attempt, committees, current.proposal().protocol());
  }

  /** The same, where the key may move to another protocol. */
  public static Proposal toRefresh(
      SharedKey current, int attempt, List<Point> committees, String protocol) {
    Proposal last = current.proposal();
    return new Proposal(
        last.keyId,
        last.keyName,
        last.curve,
        protocol,
        last.epoch + 1,
        attempt,
        last.holders,
        committees,
        Basis.of(current),
        last.ckaId,
        last.imported);
  }

  /** Whether this is the run in which an importer deals. */
  public boolean isImport() {
    return imported && basis == null;
  }

  /** Decodes a proposal from the coordinator. */
  public static Proposal decode(byte[] encoded) throws ProtocolFailure {
    var in = new Reader(encoded, Holder.COORDINATOR);
    Proposal proposal = read(in);
    in.end();
    return proposal;
  }

  static Proposal read(Reader in) throws ProtocolFailure {
    int flagged = in.u8();
    boolean own = (flagged & OWN_CKA_ID) != 0;
    boolean imported = (flagged & IMPORTED) != 0;
    if ((flagged & ~(OWN_CKA_ID | IMPORTED)) != VERSION) {
      throw new OutOfStep(OutOfStep.Reason.OTHER_VERSION);
    }
    KeyId keyId = KeyId.of(in.bytes(KeyId.BYTES));
    String ckaId = own ? HexFormat.of().formatHex(in.sized(MAX_CKA_ID_BYTES)) : keyId.hex();
    if (own && ckaId.equals(keyId.hex())) {
      throw in.malformed();
    }
    String keyName = in.text(MAX_NAME_BYTES);
    Curve curve = Curve.named(in.text(MAX_ID_BYTES)).orElseThrow(in::malformed);
    String protocol = in.text(MAX_ID_BYTES);
    int epoch = in.u32();
    int attempt = in.u32();
    var holders = new ArrayList<Holder>();
    var committees = new ArrayList<Point>();
    for (int left = in.u8(); left > 0; left--) {
      holders.add(in.checked(() -> new Holder(in.u8(), in.bytes(Holder.IDENTITY_BYTES))));
      byte[] committee = in.sized(curve.pointBytes());
      if (committee.length > 0) {
        committees.add(Point.decode(curve, committee).orElseThrow(in::malformed));
      }
    }
    Basis basis =
        epoch > 1
            ? new Basis(in.point(curve), in.list(holders.size(), () -> in.point(curve)))
            : null;
    return in.checked(() ->
        new Proposal(
            keyId,
            keyName,
            curve,
            protocol,
            epoch,
            attempt,
            holders,
            committees,
            basis,
            ckaId,
            imported));
  }

  public byte[] encode() {
    boolean own = !ckaId.equals(keyId.hex());
    int flags = (own ? OWN_CKA_ID : 0) | (imported ? IMPORTED : 0);
    var out = new Writer().u8(VERSION | flags).bytes(keyId.bytes());
    if (own) {
      out.sized(HexFormat.of().parseHex(ckaId));
    }
    out.text(keyName).text(curve.id()).text(protocol).u32(epoch).u32(attempt).u8(holders.size());
    for (Holder holder : holders) {
      out.u8(holder.index()).bytes(holder.identity());
      out.sized(committees.isEmpty() ? new byte[0] : committees.get(holder.index() - 1).encode());
    }
    if (basis != null) {
      out.point(basis.publicKey());
      basis.publicShares().forEach(out::point);
    }
    return out.finish();
  }

  /**
   * The holder at an index.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Holder holder(int index) {
    require(index >= 1 && index <= holders.size(), "the key has no holder with that index");
    return holders.get(index - 1);
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new IllegalArgumentException(rule);
    }
  }
}
