package org.splitpen.ceremony.repair;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.splitpen.ceremony.committee.Committee;
import org.splitpen.ceremony.folder.Posted;
import org.splitpen.ceremony.folder.Seat;
import org.splitpen.ceremony.turn.Ceremony;
import org.splitpen.ceremony.turn.Turn;
import org.splitpen.protocol.curve.SecretScalar;
import org.splitpen.recovery.repair.CommitmentScheme;
import org.splitpen.recovery.repair.Repair;

/** What is repaired: a custodian's share or a holder's. The rounds are the same for both. */
interface Subject {
  List<Seat> helpers();

  /** One for each of the plan's sharings. */
  List<Repair> repairs(byte[] plan, CommitmentScheme scheme);

  /** Finds this person a helper's seat, if they can claim one. Returns whether that posted. */
  boolean seat(Turn turn);

  /** Refuses now whatever would stop this person two rounds on. */
  void prepare(Turn turn, Seat me);

  void beforeMasks(Turn turn, List<Seat> others);

  /** This helper's share of the sharing at each place, for the caller to close. */
  IntFunction<SecretScalar> shares(Turn turn, Seat me);

  /** The last moment at which a helper can say no. */
  void beforeSending(Turn turn);

  /** Stores the repaired shares, and returns the body of the receipt. */
  Object keep(Turn turn, List<SecretScalar> shares);

  void checkReceipt(Posted receipt);

  /** The target's last turn. */
  void finish(Turn turn, Posted receipt);

  /** For somebody who has no seat. */
  void dismiss(Turn turn);

  Optional<Committee> result(Posted receipt);

  /** The target's task, to follow "is to". */
  String lastTask();

  /** Beyond what the rounds themselves prove. */
  Ceremony.Findings findings();
}
