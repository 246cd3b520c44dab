package org.splitpen.party.keys;

import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.store.Store;

/** A share that was restored at the wrong epoch never mends by itself, so someone must be told. */
public final class StaleKits {
  // With nothing that a peer chooses, or it could bury every other alarm.
  private static final String ALARM =
      "this party or its peer has no share of a key's newest epoch, as after a restore from an old kit; the coordinator's log names the party and the key; export a new kit at the other party, and restore from that";

  private StaleKits() {}

  public static void watching(Store store, Runnable work) {
    try {
      work.run();
    } catch (Problem problem) {
      if (problem.type() == ProblemType.STALE_KIT) {
        store.change(tables -> tables.alarms().raise(ALARM));
      }
      throw problem;
    }
  }
}
