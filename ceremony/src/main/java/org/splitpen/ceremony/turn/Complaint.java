package org.splitpen.ceremony.turn;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.ceremony.folder.CeremonyFolder;
import org.splitpen.ceremony.folder.Message;
import org.splitpen.ceremony.folder.Piece;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.folder.Step;
import org.splitpen.ceremony.folder.Stops;
import org.splitpen.recovery.RecoveryFault;

/**
 * That a piece from the sender of this index cannot be used.
 *
 * @param curve or the key's id, in a holder's repair
 * @param evidence the piece, if its sender signed it and showing it gives no share away
 */
public record Complaint(int sender, String curve, Piece.@Nullable Shown evidence) {
  /** The check that a shown piece should fail. */
  @FunctionalInterface
  public interface Recheck {
    void run(int place, Seat sender, byte[] piece) throws RecoveryFault;
  }

  /** Why the ceremony stops: the sender's fault, the accuser's, or nobody can tell. */
  public static Problem judge(
      Posted posted, Step step, List<Seat> senders, CeremonyFolder folder, Recheck recheck) {
    var complaint = posted.body(Complaint.class);
    Seat accuser = posted.author();
    Seat accused =
        senders.stream()
            .filter(it -> it.index() == complaint.sender)
            .findFirst()
            .orElseThrow(posted::malformed);
    int place = folder.plan().sharings().indexOf(complaint.curve);
    posted.require(place >= 0);
    if (complaint.evidence == null) {
      return Stops.unproven(accuser, accused, "a piece");
    }
    String name = Bodies.pieceName(accuser, complaint.curve);
    var shown =
        complaint.evidence.from(
            accused.identity(), folder.address(Message.name(step, accused.id()), name, accuser));
    if (shown.isEmpty()) {
      return Stops.unproven(accuser, accused, "a piece");
    }
    try {
      recheck.run(place, accused, shown.get().content());
      return Stops.proven(accuser, "complained of a piece that is good");
    } catch (RecoveryFault fault) {
      return Stops.of(fault, senders);
    }
  }
}
