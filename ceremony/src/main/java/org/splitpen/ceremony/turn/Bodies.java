package org.splitpen.ceremony.turn;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.splitpen.ceremony.folder.CeremonyKey;
import org.splitpen.ceremony.folder.Minutes;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;

/**
 * The bodies that more than one ceremony uses. Bytes are in hex, and lists go by the plan's curves.
 */
public final class Bodies {
  private Bodies() {}

  /** A key for this ceremony; in a setup, also the commitments to what will be dealt. */
  public record Key(String key, List<String> published) {
    public static byte[] of(Posted posted) {
      byte[] key = posted.bytes(posted.body(Key.class).key);
      posted.require(key.length == CeremonyKey.PUBLIC_BYTES);
      return key;
    }
  }

  /** What a step of the protocol publishes on each curve. */
  public record Published(List<String> published) {
    public static Published of(List<byte[]> messages) {
      return new Published(messages.stream().map(HexFormat.of()::formatHex).toList());
    }

    /** What each of these seats published, by index, for the plan's sharing at each place. */
    public static IntFunction<Map<Integer, byte[]>> by(
        List<Seat> seats, Step step, Minutes minutes) {
      var bodies = new LinkedHashMap<Posted, List<String>>();
      for (Seat seat : seats) {
        Posted posted = minutes.get(step, seat);
        bodies.put(posted, posted.body(Published.class).published);
      }
      return place -> {
        var messages = new TreeMap<Integer, byte[]>();
        bodies.forEach((posted, published) -> {
          posted.require(place < published.size());
          messages.put(posted.author().index(), posted.bytes(published.get(place)));
        });
        return messages;
      };
    }
  }

  /** The name of the piece for this recipient in one of the plan's sharings. */
  public static String pieceName(Seat recipient, String sharing) {
    return recipient.id() + "-" + sharing.toLowerCase(Locale.ROOT);
  }
}
