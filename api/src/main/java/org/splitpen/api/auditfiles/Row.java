package org.splitpen.api.auditfiles;

import java.nio.ByteBuffer;
import java.util.Comparator;

/**
 * The little that is kept of a line, to set it against the lines that have the same id.
 *
 * @param high with {@code low}, the id
 * @param content a hash of what those lines must agree on
 * @param log the place of its log among those given
 * @param peer the same for the log that should agree; {@link #NOT_GIVEN} if that is not here, and
 *     {@link #NOBODY} if the line names no peer of its party
 */
record Row(
    long high, long low, Kind kind, long content, long millis, int log, int peer, Place place) {

  enum Kind {
    /** A coordinator allowed a signature. */
    ASKED,
    /** A coordinator says that none came of it. */
    ABANDONED,
    /** The same, after the cosigner had what it needs to finish alone. */
    LET_GO,
    /** A cosigner gave its part. */
    CONSENTED,
    /** A coordinator allowed a signature by a card. */
    ASKED_OF_CARD,
    /** It says that none came of that. */
    FAILED_AT_CARD,
    /**
     * A cosigner found it in the card's record. Its content is when that record was last checked.
     */
    IN_CARD,
    CARD_MISMATCH,
    NONCE,
    MISDATED,
    OWN_CHECKPOINT,
    KEPT_CHECKPOINT
  }

  static final int NOT_GIVEN = -1;
  static final int NOBODY = -2;
  static final int BYTES = 6 * Long.BYTES + 3 * Integer.BYTES + 1;
  static final Comparator<Row> BY_ID =
      (a, b) -> a.high != b.high ? Long.compare(a.high, b.high) : Long.compare(a.low, b.low);

  private static final Kind[] KINDS = Kind.values();

  @SuppressWarnings("EnumOrdinal") // It is read back by the same process.
  void writeTo(ByteBuffer out) {
    out.putLong(high).putLong(low).put((byte) kind.ordinal()).putLong(content).putLong(millis);
    out.putInt(log).putInt(peer).putInt(place.file()).putLong(place.offset()).putLong(place.line());
  }

  static Row readFrom(ByteBuffer in) {
    return new Row(
        in.getLong(),
        in.getLong(),
        KINDS[in.get()],
        in.getLong(),
        in.getLong(),
        in.getInt(),
        in.getInt(),
        new Place(in.getInt(), in.getLong(), in.getLong()));
  }
}
