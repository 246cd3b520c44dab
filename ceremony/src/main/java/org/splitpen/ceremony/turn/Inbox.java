package org.splitpen.ceremony.turn;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.splitpen.ceremony.folder.Piece;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;

/** The pieces that one person got in one step for one sharing, open until their turn ends. */
public final class Inbox {
  private final String sharing;
  private final Map<Integer, Piece> pieces = new TreeMap<>();
  private final List<Integer> unreadable = new ArrayList<>();

  public Inbox(Turn turn, Seat me, List<Posted> from, String sharing) {
    this.sharing = sharing;
    for (Posted posted : from) {
      int sender = posted.author().index();
      turn.open(posted, Bodies.pieceName(me, sharing), me)
          .ifPresentOrElse(
              piece -> pieces.put(sender, turn.secrets().own(piece)), () -> unreadable.add(sender));
    }
  }

  /** The complaint to make if a piece did not decrypt, or was not signed. */
  public Optional<Complaint> unreadable() {
    return unreadable.stream().findFirst().map(sender -> new Complaint(sender, sharing, null));
  }

  /** Lent, by sender. */
  public Map<Integer, byte[]> contents() {
    var contents = new TreeMap<Integer, byte[]>();
    pieces.forEach((sender, piece) -> contents.put(sender, piece.content()));
    return contents;
  }

  public Optional<Piece.Shown> show(int sender) {
    return Optional.ofNullable(pieces.get(sender)).map(Piece::show);
  }

  /** A complaint that shows the piece. */
  public Complaint against(int sender) {
    return new Complaint(sender, sharing, show(sender).orElse(null));
  }
}
